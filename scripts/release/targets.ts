export interface Target {
  /** What `npm run release` calls it. */
  name: string;
  /** Zig's name. Its version is the oldest glibc or macOS that the addon loads on. */
  triple: string;
  /** Where ts/engine/addon.ts looks, under prebuilds/. */
  file: string;
}

export const TARGETS: Target[] = [
  { name: 'linux-x64', triple: 'x86_64-linux-gnu.2.17', file: 'linux-x64/xline.node' },
  { name: 'linux-x64-musl', triple: 'x86_64-linux-musl', file: 'linux-x64/xline.musl.node' },
  { name: 'linux-arm64', triple: 'aarch64-linux-gnu.2.17', file: 'linux-arm64/xline.node' },
  { name: 'darwin-x64', triple: 'x86_64-macos.11.0', file: 'darwin-x64/xline.node' },
  { name: 'darwin-arm64', triple: 'aarch64-macos.11.0', file: 'darwin-arm64/xline.node' },
  { name: 'win32-x64', triple: 'x86_64-windows-gnu', file: 'win32-x64/xline.node' },
];

export function targetNamed(name: string): Target {
  const target = TARGETS.find((each) => each.name === name);
  if (target === undefined) {
    const names = TARGETS.map((each) => each.name).join(', ');
    throw new Error(`unknown target "${name}"; the targets are: ${names}`);
  }
  return target;
}
