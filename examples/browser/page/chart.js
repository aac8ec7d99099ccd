// Pairs of bars. They are kept between rounds, so that their widths glide.
import { element } from './dom.js';

/** @typedef {{ title: string, xline: number, webCrypto?: number }} Result */

const bar = (name, className) =>
  element(
    'div',
    `bar ${className}`,
    element('span', '', name),
    element('span', 'track', element('span', 'fill')),
    element('span', 'rate'),
  );

const emptyPair = () =>
  element(
    'div',
    'pair',
    element('div', 'heading', element('h3', ''), element('span', 'verdict')),
    bar('xline', 'xline'),
    bar('WebCrypto', 'web'),
  );

/** @param {Result} result */
function verdict({ xline, webCrypto }) {
  if (webCrypto === undefined) {
    return '';
  }
  const ratio = Math.max(xline / webCrypto, webCrypto / xline).toFixed(1);
  const winner = xline > webCrypto ? 'xline' : 'WebCrypto';
  return ratio === '1.0' ? 'about even' : `${winner} ${ratio}× as fast`;
}

/** @param {HTMLElement} chart @param {Result[]} results */
export function drawChart(chart, results) {
  if (chart.children.length !== results.length) {
    chart.replaceChildren(...results.map(emptyPair));
  }
  for (const [index, result] of results.entries()) {
    const pair = chart.children[index];
    pair.querySelector('h3').textContent = result.title;
    pair.querySelector('.verdict').textContent = verdict(result);
    const longest = Math.max(result.xline, result.webCrypto ?? 0);
    for (const [side, rate] of [
      ['.xline', result.xline],
      ['.web', result.webCrypto],
    ]) {
      pair.querySelector(`${side} .fill`).style.width = `${(100 * (rate ?? 0)) / longest}%`;
      pair.querySelector(`${side} .rate`).textContent =
        rate === undefined ? 'absent' : Math.round(rate).toLocaleString('en');
    }
  }
}
