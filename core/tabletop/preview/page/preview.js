// Asks for news several times a second, and changes only the cards that differ.

const EVERY_MS = 80;
const PIXELS_A_POINT = 4 / 3;

const [list, status] = ["cards", "status"].map((id) => document.getElementById(id));
let known = 0;

function drawCard(item, { name, label, copies, shape: [width, height, outline], image, faults }) {
  if (!item.firstChild)
    item.append(...["img", "span", "strong"].map((tag) => document.createElement(tag)));
  const [picture, caption, warning] = item.children;
  item.style.width = `${width * PIXELS_A_POINT}px`;
  item.classList.toggle("faulty", faults.length > 0);
  Object.assign(picture, { alt: label, loading: "lazy" });
  picture.style.aspectRatio = width / height;
  picture.style.borderRadius = outline === "disc" ? "50%" : "12px";
  if (image && !picture.src.endsWith(image)) picture.src = `images/${image}`;
  caption.textContent = copies > 1 ? `${copies} × ${name}` : name;
  warning.textContent = faults.join("; ");
}

function draw({ version, title, error, notes, left, cards }) {
  known = version;
  document.title = document.querySelector("h1").textContent = title;
  document.getElementById("error").textContent = error;
  document.getElementById("notes").textContent = notes.filter(Boolean).join("\n\n");
  const faulty = cards.filter(({ faults }) => faults.length).length;
  status.textContent = left ? `Drawing: ${left} to go` : `Cards with a warning: ${faulty}`;
  while (list.children.length > cards.length) list.lastChild.remove();
  while (list.children.length < cards.length) list.append(document.createElement("li"));
  cards.forEach((card, at) => drawCard(list.children[at], card));
}

async function follow() {
  const first = [...list.children].findIndex((item) => item.getBoundingClientRect().bottom > 0);
  try {
    const news = await (await fetch(`cards?known=${known}&first=${Math.max(0, first)}`)).json();
    if (news) draw(news);
  } catch {
    [known, status.textContent] = [0, "The preview has stopped."];
  }
  setTimeout(follow, known ? EVERY_MS : 1000);
}

follow();
