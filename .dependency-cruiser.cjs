const mayOnlyImport = (folder, ...allowed) => ({
  name: `${folder}-imports`,
  comment: `${folder} may import only ${[folder, ...allowed].join(', ')}`,
  severity: 'error',
  from: { path: `^src/${folder}/` },
  to: {
    path: '^src/',
    pathNot: `^src/(${[folder, ...allowed].join('|')})/`,
    // The renderer and the preload know the other side's types, and none of its code.
    ...(['renderer', 'preload'].includes(folder) && { dependencyTypesNot: ['type-only'] }),
  },
});

module.exports = {
  forbidden: [
    mayOnlyImport('core'),
    mayOnlyImport('library', 'core'),
    mayOnlyImport('engine', 'core'),
    mayOnlyImport('cli', 'engine', 'core'),
    mayOnlyImport('main', 'engine', 'core'),
    mayOnlyImport('preload', 'core'),
    mayOnlyImport('renderer', 'core'),
    {
      name: 'node-only-in-node',
      severity: 'error',
      from: { path: '^src/(core|library|renderer|preload)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'electron-only-in-main',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/(main|preload)/' },
      to: { path: '^(node_modules/)?electron($|/)' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
