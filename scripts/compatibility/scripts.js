// The features that a script uses.
//
// TypeScript tells which interface a member belongs to. Where it cannot, as in a file with no
// types, the member may mean any entry of that name.
import { parse } from "acorn";
import ts from "typescript";
import { entryAt, pathsByName } from "./data.js";

/** @import { Use } from "./data.js" */

const ROOTS = ["api", "javascript.builtins"];
const NAMED = pathsByName(ROOTS, 2);
// Members of our own objects and of Plotly's, which share their names with some of the platform's.
const OWN_NAMES = new Set(
  `address camera config element identity last layout margin number opacity path radius range side
  subject to`.split(/\s+/),
);
const OPTIONS = { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] };
const HOST = ts.createCompilerHost(OPTIONS);

/**
 * Throws at syntax that is newer than the oldest browsers.
 * @param {string} text
 */
export function checkSyntax(text) {
  parse(text, { ecmaVersion: 2022, sourceType: "module" });
}

/** @param {string} name */
function entriesNamed(name) {
  const keys = [name, `${name}_static`];
  if (name.startsWith("on")) keys.push(`${name.slice(2)}_event`);
  return keys.flatMap((key) => NAMED.get(key) ?? []);
}

/**
 * Whether this is a key in `Object.assign(element, { … })`, and so a member of the element.
 * @param {ts.Identifier} identifier
 */
function isAssignedKey(identifier) {
  const { parent } = identifier;
  if (!ts.isObjectLiteralElement(parent) || parent.name !== identifier) return false;
  const call = parent.parent.parent;
  return ts.isCallExpression(call) && call.expression.getText() === "Object.assign";
}

/**
 * @param {ts.Identifier} identifier
 * @param {ts.TypeChecker} checker
 */
function pathsOfName(identifier, checker) {
  const symbol = isAssignedKey(identifier) ? undefined : checker.getSymbolAtLocation(identifier);
  const declaration = symbol?.declarations?.[0];
  if (declaration && !declaration.getSourceFile().isDeclarationFile) return []; // it is our own
  if (!declaration && OWN_NAMES.has(identifier.text)) return [];
  const paths = entriesNamed(identifier.text);
  if (!declaration || !ts.isInterfaceDeclaration(declaration.parent)) return paths;
  const owner = declaration.parent.name.text.replace(/(Constructor|Object)$/, "");
  const exact = paths.filter((path) => path.split(".").at(-2) === owner);
  return exact.length ? exact : paths;
}

/**
 * The event that a call listens for, or the element and attributes that dom.js's `add` makes.
 * @param {ts.CallExpression} call
 * @returns {string[][]}
 */
function pathsOfCall({ expression, arguments: [first, tag, attributes] }) {
  const called = expression.getText();
  if (called.endsWith("addEventListener") && ts.isStringLiteral(first)) {
    return [entriesNamed(`on${first.text}`)];
  }
  if (called !== "add" || !ts.isStringLiteral(tag)) return [];
  const element = `html.elements.${tag.text}`;
  const isLiteral = attributes && ts.isObjectLiteralExpression(attributes);
  const names = isLiteral ? attributes.properties.map(({ name }) => name?.getText()) : [];
  const ofNames = names.map((name) => [`${element}.${name}`, `html.global_attributes.${name}`]);
  return [[element], ...ofNames].map((paths) => paths.filter(entryAt));
}

/**
 * @param {Map<string, string>} texts Each script, by its file's name.
 * @returns {(file: string) => Use[]}
 */
export function usesInScripts(texts) {
  /** @type {ts.CompilerHost} */
  const host = {
    ...HOST,
    getSourceFile(file, version) {
      const text = texts.get(file);
      if (text === undefined) return HOST.getSourceFile(file, version);
      return ts.createSourceFile(file, text, version, true);
    },
  };
  const program = ts.createProgram([...texts.keys()], OPTIONS, host);
  const checker = program.getTypeChecker();
  return (file) => {
    const source = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
    /** @type {Use[]} */
    const uses = [];
    /** @param {ts.Node} node */
    function visit(node) {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      const found = ts.isCallExpression(node) ? pathsOfCall(node) : [];
      if (ts.isIdentifier(node)) found.push(pathsOfName(node, checker));
      if (ts.isAwaitExpression(node) && !ts.findAncestor(node, ts.isFunctionLike)) {
        found.push(["javascript.operators.await.top_level"]);
      }
      for (const paths of found) {
        if (paths.length) uses.push({ name: paths[0], line, paths });
      }
      ts.forEachChild(node, visit);
    }
    visit(source);
    return uses;
  };
}
