package playground

import (
	"bytes"
	"html/template"
)

// examples returns the documents of the opening tabs, in the order of their file names.
func examples() (documents []string) {
	for _, name := range filesIn("examples") {
		documents = append(documents, string(must(files.ReadFile(name))))
	}
	return documents
}

// renderPage takes the URL path of the static directory.
func renderPage(static string) []byte {
	var page bytes.Buffer
	err := must(template.ParseFS(files, "page.html")).Execute(&page, map[string]any{"Static": static, "Examples": examples()})
	return must(page.Bytes(), err)
}
