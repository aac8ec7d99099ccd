// Every export in the built declarations has a doc comment, and so has each of its members.
import { SyntaxKind } from 'typescript/ast';
import { API, SymbolFlags } from 'typescript/sync';
import { expect, test } from 'vitest';
import { curveNames } from 'xline';
import { fromRoot, writeIfChanged } from '../../scripts/build/files.ts';

const ENTRIES = [
  'index',
  'keys/index',
  'lab/index',
  ...curveNames.map((name) => `generated/curves/${name}`),
];
const MEMBER_KINDS = [
  SyntaxKind.PropertySignature,
  SyntaxKind.MethodSignature,
  SyntaxKind.PropertyDeclaration,
  SyntaxKind.MethodDeclaration,
];

/** The members at any depth, but not those of a parameter's type. */
function membersOf(node) {
  const members = [];
  node.forEachChild((child) => {
    if (MEMBER_KINDS.includes(child.kind)) {
      members.push(child);
    }
    if (child.kind !== SyntaxKind.Parameter) {
      members.push(...membersOf(child));
    }
  });
  return members;
}

function hasComment(node) {
  const owner = node.kind === SyntaxKind.VariableDeclaration ? node.parent.parent : node;
  const before = owner.getSourceFile().text.slice(owner.pos, owner.getStart());
  return /\/\*\*[\s*]*[^\s*/]/.test(before);
}

/** The names of all that the files export, and of those that lack a comment. */
function survey(paths) {
  const api = new API({ cwd: fromRoot() });
  try {
    const program = api.createProgram(paths, { types: [], lib: ['es2023'] });
    const { checker } = program.getProject();
    const exports = paths.flatMap((path) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))),
    );
    const nodes = exports.flatMap((symbol) => {
      const target = symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      expect(target.declarations.length, symbol.name).toBeGreaterThan(0);
      return target.declarations
        .map((handle) => handle.resolve())
        .flatMap((node) => [
          [symbol.name, node],
          ...membersOf(node).map((member) => [`${symbol.name}.${member.name.getText()}`, member]),
        ]);
    });
    return {
      names: nodes.map(([name]) => name),
      bare: nodes.filter(([, node]) => !hasComment(node)).map(([name]) => name),
    };
  } finally {
    api.close();
  }
}

test('every export and member has a doc comment', () => {
  const { names, bare } = survey(ENTRIES.map((entry) => fromRoot(`dist/types/${entry}.d.ts`)));
  expect(names).toEqual(
    expect.arrayContaining(['Curve.keygen', 'exportKey', 'BinaryField.mul', ...curveNames]),
  );
  expect(bare).toEqual([]);
});

test('a missing comment is noticed', () => {
  const path = fromRoot('.cache/doc-comments/planted.d.ts');
  writeIfChanged(
    path,
    `/** Fine. */ export declare const fine: number;
    // Not a doc comment.
    export declare const constant: number;
    /** */ export type Empty = number;
    /** Fine. */ export declare function overload(a: 1): void;
    export declare function overload(a: 2): void;
    /** Fine. */ export interface Shape {
      method(): void;
      /** Fine. */ outer: { inner: number };
    }`,
  );
  expect(survey([path]).bare.sort()).toEqual([
    'Empty',
    'Shape.inner',
    'Shape.method',
    'constant',
    'overload',
  ]);
});
