appId: org.geoform.studio
productName: Geoform Studio
artifactName: geoform-studio-${version}-${os}-${arch}.${ext}
icon: resources/icon.png

# Worker threads, WebAssembly and native addons all need real files, which would leave little in an archive.
asar: false
# Every addon is prebuilt for Node-API, which Electron shares with Node.
npmRebuild: false
electronLanguages: [en-US, en]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

files:
  - out/{main,preload,renderer}/**
  - resources/**
  - LICENSE
  - "!**/*.{map,d.mts,d.cts}"
  - "!node_modules/better-sqlite3/{build,deps,src}/**"
  - "!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)"
  - "!node_modules/{openai,zod}/src/**"
  # On Linux the app uses sharp's WebAssembly build.
  - "!node_modules/@img/sharp-{linux,libvips-linux}*/**"
  - "!node_modules/onnxruntime-web/{docs,lib}/**"
  - "!node_modules/onnxruntime-web/dist/!(ort.node.min.mjs|ort-wasm-simd-threaded.mjs|ort-wasm-simd-threaded.wasm)"

linux:
  target: [AppImage, tar.gz]
  category: Science
  executableName: geoform-studio

# Without this, the menu entry starts the app with --no-sandbox.
appImage:
  executableArgs: []

mac:
  target: [dmg]
  category: public.app-category.education

win:
  target: [nsis]

nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
