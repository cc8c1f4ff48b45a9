// What pdf.js, an outside reader, finds in a PDF.
import { getDocumentProxy } from "unpdf";

const MM = 25.4 / 72;

/** Each page's text items, in millimetres from the top left (`y` is the baseline), with its tags, links and more. */
export async function readBack(bytes) {
  const pdf = await getDocumentProxy(Uint8Array.from(bytes), { verbosity: 0 });
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const [, , width, height] = page.view;
    const content = await page.getTextContent({ disableNormalization: true, includeMarkedContent: true });
    const items = [];
    let artifact = false;
    for (const item of content.items) {
      if (item.type) artifact = item.tag === "Artifact";
      else if (item.str.trim()) {
        const [, , , size, x, y] = item.transform;
        items.push({ text: item.str, x: x * MM, y: (height - y) * MM, right: (x + item.width) * MM, size, artifact });
      }
    }
    const lines = [...Map.groupBy(items, (item) => item.y.toFixed(1)).values()].map((line) =>
      line.map((item) => item.text.trim()).join(" ")
    );
    const links = (await page.getAnnotations()).filter((annotation) => annotation.subtype === "Link");
    pages.push({
      width: width * MM,
      height: height * MM,
      items,
      lines,
      links,
      roles: rolesIn(await page.getStructTree()),
    });
  }
  const { info } = await pdf.getMetadata();
  const outline = await pdf.getOutline();
  const pageOf = async (destination) => await pdf.getPageIndex(destination[0]) + 1;
  for (const link of pages.flatMap((page) => page.links)) if (link.dest) link.page = await pageOf(link.dest);
  await pdf.loadingTask.destroy();
  const items = pages.flatMap((page, index) => page.items.map((item) => ({ ...item, page: index })));
  return {
    pages,
    items,
    info,
    outline,
    lines: pages.flatMap((page) => page.lines),
    roles: pages.flatMap((page) => page.roles),
    find: (text) => items.find((item) => item.text.includes(text)),
  };
}

function rolesIn(node) {
  return [...node?.role && node.role !== "Root" ? [node.role] : [], ...(node?.children ?? []).flatMap(rolesIn)];
}
