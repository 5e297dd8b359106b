export const AUDIT_TASKS = {
  audit: async () => (await import('./check-task.ts')).checkTask,
  arePicturesAlike: async () => (await import('./check-task.ts')).arePicturesAlike,
  repairs: async () => (await import('./check-task.ts')).repairsTask,
  mechanicalFixes: async () => (await import('./fix-task.ts')).fixTask,
};
