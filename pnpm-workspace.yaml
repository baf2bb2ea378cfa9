packages:
  - packages/*
  - passes/*
  - test

# Any script installs first, so one command works on a fresh clone.
verifyDepsBeforeRun: install

# Any pnpm 10 will do, so the one that is running does not download the one that turbo needs named in package.json.
managePackageManagerVersions: false

ignoredBuiltDependencies:
  - esbuild
  - koffi
  - webgpu
