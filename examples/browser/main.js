// Usage: node examples/browser/main.js [port]
import { startServer } from './server.js';

const port = Number(process.argv[2] ?? 0);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  console.error('the port must be a whole number from 0 to 65535');
  process.exit(2);
}

try {
  const { url } = await startServer(port);
  console.log(`Open ${url} in a browser. Ctrl+C stops the server.`);
} catch (error) {
  console.error(`the server did not start: ${error.message}`);
  process.exit(1);
}
