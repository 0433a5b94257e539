// Writes src/api/policies.ts, Apollo's cache set-up, from the schema.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSchema, type GraphQLField, getNamedType, isAbstractType, isLeafType, isObjectType } from "graphql";

const schema = buildSchema(readFileSync("../graph/schema.graphql", "utf8"));
const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));
const list = (named: readonly { name: string }[]): string => `[${named.map(({ name }) => `"${name}"`).join(", ")}]`;

/** A connection is one list for each value of its other arguments. */
function paging({ name, type, args }: GraphQLField<unknown, unknown>): string[] {
  const connection = getNamedType(type);
  const nodes = isObjectType(connection) && connection.name.endsWith("Connection") && connection.getFields().nodes;
  if (!nodes || isLeafType(getNamedType(nodes.type))) return []; // Apollo's paging would drop rows that are not objects
  const keys = args.filter((argument) => argument.name !== "first" && argument.name !== "after");
  return [`      ${name}: relayStylePagination(${keys.length ? list(keys) : ""}),`];
}

const possibleTypes = types.filter(isAbstractType).map((type) => `  ${type.name}: ${list(schema.getPossibleTypes(type))},`);
const typePolicies = types.filter(isObjectType).flatMap((type) => {
  const fields = Object.values(type.getFields()).flatMap(paging);
  if (fields.length) return [`  ${type.name}: {`, "    fields: {", ...fields, "    },", "  },"];
  // Without an id, what two queries select of the same field would replace each other.
  const isValue = !("id" in type.getFields()) && !/(Mutation|Subscription|Payload|Connection|Edge|PageInfo|UserError)$/.test(type.name);
  return isValue ? [`  ${type.name}: { merge: true },`] : [];
});

writeFileSync(
  "src/api/policies.ts",
  `// Generated from Renao's schema by \`make generate\`. It is both TypeScript and JavaScript.
import { relayStylePagination } from "@apollo/client/utilities";

export const possibleTypes = {
${possibleTypes.join("\n")}
};

export const typePolicies = {
${typePolicies.join("\n")}
};
`,
);
