packages:
  - packages/*
  - passes/*
  - test

# Any script installs first, so one command works on a fresh clone.
verifyDepsBeforeRun: install

ignoredBuiltDependencies:
  - esbuild
  - koffi
  - webgpu
