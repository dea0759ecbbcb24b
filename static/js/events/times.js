// Shows times in the reader's own zone, and has forms take them in it.

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const { lang } = document.documentElement;
// "en" alone would give every reader of English the American order and clock.
const locale = navigator.languages.find((tag) => tag.startsWith(`${lang}-`)) ?? lang;
const parts = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

for (const time of document.querySelectorAll("time[data-local]")) {
  const moment = new Date(time.dateTime);
  const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  time.textContent = moment.toLocaleString(locale, { ...parts, year });
  time.title = own;
}

for (const select of document.querySelectorAll("[data-browser-zone] select")) {
  if ([...select.options].some(({ value }) => value === own)) select.value = own;
}
