// Asks the browser for a push subscription, and sends it in an ordinary form.

const form = document.getElementById("subscribe");
const problem = form.querySelector("[role=alert]");
// A browser that refuses the service worker would otherwise never answer.
const PATIENCE_MS = 20000;

let isAsking = false;

if ("PushManager" in window && navigator.serviceWorker) {
  form.hidden = false;
  document.getElementById("cannot-subscribe").hidden = true;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isAsking) return;
  isAsking = problem.hidden = true;
  try {
    if ((await Notification.requestPermission()) !== "granted") return complain("blocked");
    const tooLate = new Promise((_resolve, reject) => setTimeout(reject, PATIENCE_MS));
    const { endpoint, keys } = (await Promise.race([subscribe(), tooLate])).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch {
    complain("failed");
  } finally {
    isAsking = false;
  }
});

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be dead, or bound to a key that the site no longer has.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

function complain(reason) {
  problem.textContent = problem.dataset[reason];
  problem.hidden = false;
}
