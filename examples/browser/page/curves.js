/** Fetches one curve's file. @param {string} name */
export async function loadCurve(name) {
  const url = `/curves/${name}.js`;
  return (await import(url))[name];
}
