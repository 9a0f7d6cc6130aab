package goalhost.stop

# The gates say only that nothing is wrong, which may hold before any work is done.
keep_going contains sprintf("No page matching %s has changed yet. Write the documentation.", [data.docs.pages]) if {
	not docs_changed
}

docs_changed if {
	some path in input.changes

	# A glob's **/ also stands for no folder at all; Rego's does not.
	some pattern in {data.docs.pages, replace(data.docs.pages, "**/", "")}
	glob.match(pattern, ["/"], path)
}
