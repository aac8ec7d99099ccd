/**
 * Strings among the children become text nodes, so they are never read as markup.
 * @param {string} tag @param {string} className @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export const byId = (/** @type {string} */ id) => document.getElementById(id);
