// What the process looks like before xline, and after each engine has run.
const footprint = () => ({
  listeners: process.eventNames().map((name) => `${String(name)} ${process.listenerCount(name)}`),
  globals: Reflect.ownKeys(globalThis).map(String).sort(),
});

const before = footprint();
const { x25519 } = await import('xline');
await import('xline/keys');
await import('xline/lab');
for (const engine of ['native', 'wasm']) {
  x25519.withEngine(engine).keygen();
  await x25519.withEngine(engine).batch.keygenAsync(100);
}
console.log(JSON.stringify([before, footprint()]));
