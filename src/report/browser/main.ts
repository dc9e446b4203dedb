import { CaseDialog } from "./dialog.js";
import { DATA } from "./dom.js";
import { CaseList } from "./list.js";
import { readView } from "./view.js";

const dialog = new CaseDialog();
const lists = [...document.querySelectorAll<HTMLElement>(".browser")].flatMap((root) =>
  DATA.exams.filter(({ id }) => id === root.dataset.exam).map((exam) => new CaseList(exam, root)),
);

function followAddress(): void {
  const view = readView(location.hash);
  const list = lists.find(({ exam }) =>
    view.exam ? exam.id === view.exam : exam.cases.some(({ id }) => id === view.case),
  );
  const one = list?.exam.cases.find(({ id }) => id === view.case);
  list?.show({ ...view, exam: list.exam.id });
  if (list && one) return dialog.open(list, one);
  dialog.dismiss();
  list?.root.closest("section")?.scrollIntoView();
  list?.focus();
}

addEventListener("hashchange", followAddress);
// A link to the address that the page is already at fires no `hashchange`.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")?.hash === location.hash) followAddress();
});
followAddress();
