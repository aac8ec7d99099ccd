// Usage: node examples/browser/main.js [port]
import { startServer } from './server.js';

const { url } = await startServer(Number(process.argv[2] ?? 0));
console.log(`Open ${url} in a browser. Ctrl+C stops the server.`);
