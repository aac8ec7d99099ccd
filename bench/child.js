// The environment chooses the lab's engine and every curve's kernel, once for a process.
import { execFileSync } from 'node:child_process';

/** This process's environment, with no choice of engine or kernel. */
export const plainEnvironment = () => ({ ...process.env, XLINE_ENGINE: '', XLINE_KERNEL: '' });

/**
 * Calls a module's export in a new process. Arguments and result must be plain data.
 * @param {Record<string, string>} settings environment variables
 * @param {URL} module @param {string} name @param {unknown[]} args
 */
export function callInChild(settings, module, name, ...args) {
  const script = `const module = await import(${JSON.stringify(module)});
    console.log(JSON.stringify(module.${name}(...${JSON.stringify(args)})));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
    env: { ...plainEnvironment(), ...settings },
    encoding: 'utf8',
  });
  return JSON.parse(output);
}
