import { drawChart } from './chart.js';
import { loadCurve } from './curves.js';
import { byId } from './dom.js';
import { exchange } from './exchange.js';

const FIRST_CURVE = 'kl2519';
const REST_MILLISECONDS = 300;
const ADVICE =
  'If the server has stopped, start it and reload this page, since its key will be new.';

// The server's key comes with the page. An installed client would have it built in.
const settings = await (await fetch('/settings.json')).json();
const serverKey = Uint8Array.from(settings.serverKey);

for (const { name, securityLevel } of settings.curves) {
  const label = `${name} (${securityLevel}-bit level)`;
  byId('curve').add(new Option(label, name, false, name === FIRST_CURVE));
}

let latestRun = 0;

async function send() {
  const run = ++latestRun;
  const report = (className, textContent) =>
    run === latestRun && Object.assign(byId('outcome'), { className, textContent });
  const show = (packet) => run === latestRun && byId('wire').append(packet);
  byId('wire').replaceChildren();
  report('busy', 'Exchanging keys…');
  try {
    const curve = await loadCurve(byId('curve').value);
    const reply = await exchange(curve, serverKey, byId('message').value, show);
    report('good', `The server's signature is valid. Its reply decrypts to:\n${reply}`);
  } catch (error) {
    report('bad', `The exchange failed: ${error.message}\n${ADVICE}`);
  }
}

byId('form').addEventListener('submit', (event) => {
  event.preventDefault();
  send();
});
byId('curve').addEventListener('change', send);
await send();

const racer = new Worker('/race.js', { type: 'module' });
let isPaused = false;

function nextRound() {
  if (isPaused || document.hidden) {
    setTimeout(nextRound, REST_MILLISECONDS);
  } else {
    racer.postMessage(byId('curve').value);
  }
}

racer.addEventListener('message', ({ data: { results, failure } }) => {
  if (failure === undefined) {
    drawChart(byId('chart'), results);
  } else {
    byId('chart').textContent = `The measurement failed: ${failure}`;
  }
  setTimeout(nextRound, REST_MILLISECONDS);
});
byId('pause').addEventListener('click', () => {
  isPaused = !isPaused;
  byId('pause').textContent = isPaused ? 'Resume' : 'Pause';
});
nextRound();
