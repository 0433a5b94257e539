schema: ../graph/schema.graphql
documents: src/**/*.graphql
generates:
  src/api/generated.ts:
    plugins: [typescript-operations, typed-document-node]
    config:
      strictScalars: true
      scalars: { Amount: string, Date: string, DateTime: string, ID: string, JSON: unknown }
      useTypeImports: true
      documentVariableSuffix: Document
      # As text, the documents are a tenth of the size of their syntax trees.
      documentMode: graphQLTag
      gqlImport: "@apollo/client#gql"
