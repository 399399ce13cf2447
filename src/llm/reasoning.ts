const OPENING = /^<(think|thinking|reasoning)>/;
const LONGEST_OPENING = "<reasoning>".length;

/** Local models write their reasoning before the answer, between tags. Of a reply so far, this gives what may be shown. */
export function withoutReasoning(reply: string, isWhole: boolean): string {
  const text = reply.trimStart();
  const tag = OPENING.exec(text)?.[1];
  if (!tag && isWhole) return withoutUnopened(text);
  if (!tag) return text.startsWith("<") && text.length < LONGEST_OPENING ? "" : text;
  const closing = `</${tag}>`;
  const end = text.indexOf(closing);
  return end < 0 ? "" : text.slice(end + closing.length).trimStart();
}

/** Some chat templates write the opening tag themselves, so the reply has only the closing one. */
function withoutUnopened(text: string): string {
  const closing = /^<\/think>$/m.exec(text);
  const isUnopened = closing !== null && !text.slice(0, closing.index).includes("<think>");
  return isUnopened ? text.slice(closing.index + closing[0].length).trimStart() : text;
}
