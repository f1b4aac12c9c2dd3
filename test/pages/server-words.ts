// The console knows some refusals by the server's English words for them. This reads those words from the source.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';

const source = new URL('../../src/', import.meta.url);

/** These judge how a request is sent, a claim, or a read of the feed. */
const beyondForms = /^(http|ledger|rules\/claims)\//;

interface Words {
  /** Whatever a template puts in is `1`. */
  text: string;
  /** What is said of a field of a request. */
  isOfField: boolean;
  /** Why a campaign or an item cannot be deleted, or a buyer erased. */
  isObstacle: boolean;
}

function textOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return undefined;
  return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('1');
}

const isLastArgumentOf = (callee: RegExp, node: ts.Node): boolean =>
  ts.isCallExpression(node.parent) &&
  node.parent.arguments.at(-1) === node &&
  callee.test(node.parent.expression.getText());

/** As the later lines of a long description do. */
const continuesAnother = ({ parent }: ts.Node): boolean =>
  ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.PlusToken;

const standsIn = (name: RegExp, node: ts.Node): boolean =>
  ts.findAncestor(node, (outer) => name.test(ts.getNameOfDeclaration(outer as ts.Declaration)?.getText() ?? '')) !==
  undefined;

function wordsIn(path: string): Words[] {
  const found: Words[] = [];
  function visit(node: ts.Node): void {
    const text = textOf(node);
    if (text?.includes(' '))
      found.push({
        text,
        isOfField:
          (isLastArgumentOf(/^(invalidField|fault)$/, node) && !beyondForms.test(path)) ||
          (path.startsWith('protocol/') && /^(must|is|has) /.test(text) && !continuesAnother(node)),
        isObstacle:
          isLastArgumentOf(/^inUse$/, node) || standsIn(/^(outstanding|outstandingIn|keepsItem|unfinished)$/, node),
      });
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(path, readFileSync(new URL(path, source), 'utf8'), ts.ScriptTarget.Latest, true));
  return found;
}

export const serverWords: Words[] = readdirSync(source, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts') && !/^(spreadsheets|database)\//.test(path))
  .flatMap(wordsIn);
