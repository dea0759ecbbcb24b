// Counts down from the server's figure, so a device whose clock is wrong still shows the truth.
// At zero, the link beside the countdown takes its place.

const twoDigits = (number) => String(number).padStart(2, "0");

for (const countdown of document.querySelectorAll(".countdown")) {
  const end = Date.now() + countdown.dataset.seconds * 1000;
  const timer = setInterval(() => {
    const left = Math.ceil((end - Date.now()) / 1000);
    if (left > 0) {
      const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
      countdown.textContent = `${hours}:${twoDigits(minutes)}:${twoDigits(left % 60)}`;
      return;
    }
    clearInterval(timer);
    for (const part of countdown.parentElement.children) part.hidden = !part.hidden;
  }, 500);
}
