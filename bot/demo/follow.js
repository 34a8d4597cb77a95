// simcord's page stops following the channel once a picture loads. This keeps a message in view while it changes.
// If it does not fit, a new message shows its top, where the answer is, and an edited one the buttons that were pressed.
const list = document.getElementById("channel-message-list");
const timeline = document.getElementById("channel-timeline");
const newestId = () => [...list.querySelectorAll("[data-message-id]")].at(-1)?.dataset.messageId;
let newest = null;
let followed = { id: null, until: 0, isNew: false };
let opened = null;

list.addEventListener("click", (event) => {
  const id = event.target.closest("button")?.closest("[data-message-id]")?.dataset.messageId;
  if (id) followed = { id, until: performance.now() + 5000, isNew: false };
}, true);

function follow() {
  if (newestId() !== newest) {
    newest = newestId();
    followed = { id: newest, until: performance.now() + 2000, isNew: true };
  }
  const message = list.querySelector(`[data-message-id="${followed.id}"]`);
  if (message && performance.now() < followed.until) {
    const view = timeline.getBoundingClientRect();
    timeline.scrollTop += message.getBoundingClientRect().bottom - view.bottom + 16;
    const answer = message.querySelector(".embed-card") ?? message;
    if (followed.isNew) timeline.scrollTop += Math.min(0, answer.getBoundingClientRect().top - view.top);
  }
}
new ResizeObserver(follow).observe(list);
setInterval(follow, 250); // the page may put its old scroll position back, with no change of size
for (const scrolling of ["wheel", "touchmove"]) timeline.addEventListener(scrolling, () => { followed.until = 0; });

// A typed command that opens a box is answered with a button, because the page opens a box only after a press.
setInterval(() => {
  const buttons = list.querySelectorAll(`[data-message-id="${newest}"] button:enabled`);
  const opener = [...buttons].find((button) => button.textContent.trim() === "Open the box");
  if ([...document.querySelectorAll("[role=dialog]")].some((box) => box.checkVisibility())) opened = newest;
  if (opened !== newest) opener?.click(); // again and again, since the page drops a press while it is busy
}, 700);

// Enter on a command's whole name only picks it from the list, so send it too if it needs no option.
// The page drops what is sent while it is busy, or just after the channel has changed, so try again for a while.
const composer = document.getElementById("channel-composer");
const input = document.getElementById("channel-composer-input");
const send = document.getElementById("send-message");
let entered = { line: "", until: 0 };

composer.addEventListener("keydown", (event) => {
  if (event.target === input && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    entered = { line: input.value.toLowerCase(), until: performance.now() + 5000 };
  }
}, true);
input.addEventListener("input", () => { entered.until = 0; });

setInterval(() => {
  const waiting = composer.querySelector(".command-chip")?.textContent ?? input.value.toLowerCase();
  const isUnsent = waiting.trim() === entered.line.trim() && !composer.querySelector(".command-pill");
  if (isUnsent && !send.disabled && performance.now() < entered.until) composer.requestSubmit();
}, 100);

// The page asks the bot for suggestions only after a key. Discord asks as soon as an empty option has the focus.
composer.addEventListener("focusin", ({ target }) => {
  if (target.role === "combobox" && target.dataset.option && !target.value && composer.querySelector(".command-empty")) {
    target.dispatchEvent(new Event("input"));
  }
});

// On a phone, a command's long description would widen the message box, and push Send off the screen.
const narrow = new CSSStyleSheet();
narrow.replaceSync("form > * { min-width: 0; }");
document.adoptedStyleSheets = [narrow];
