// A WASM gate in C: no file holds a merge conflict marker.
//
//	clang --target=wasm32-wasi -Os -s -o conflict-markers.wasm gate.c
//
// It never reads the request, and answers each one, `describe` too, with a result.
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 20 };
static const char ROOT[] = "/project";
static char listed[MAX_LISTED][PATH_MAX];
static int found;

// A non-zero exit means "could not run", which is neither a pass nor a fail.
static void give_up(const char *path) {
	perror(path);
	exit(1);
}

static void search_file(const char *path) {
	FILE *file = fopen(path, "r");
	if (!file) give_up(path);
	char *line = NULL;
	size_t size = 0;
	while (getline(&line, &size, file) >= 0) {
		if (strncmp(line, "<<<<<<< ", 8) != 0) continue;
		if (found < MAX_LISTED) strcpy(listed[found], path + sizeof ROOT);
		found++;
		break;
	}
	free(line);
	fclose(file);
}

// path has room for PATH_MAX bytes, and is as it was on return.
static void search_folder(char *path) {
	DIR *folder = opendir(path);
	if (!folder) give_up(path);
	size_t length = strlen(path);
	for (struct dirent *entry; (entry = readdir(folder));) {
		if (entry->d_name[0] == '.') continue;
		snprintf(path + length, PATH_MAX - length, "/%s", entry->d_name);
		if (entry->d_type == DT_DIR) search_folder(path);
		if (entry->d_type == DT_REG) search_file(path);
		path[length] = '\0';
	}
	closedir(folder);
}

// A file's name may hold anything, so it is escaped for JSON.
static void print_escaped(const char *text) {
	for (const unsigned char *c = (const unsigned char *)text; *c; c++)
		printf(*c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
}

int main(void) {
	static char path[PATH_MAX];
	search_folder(strcpy(path, ROOT));
	if (!found) {
		puts("{\"status\":\"pass\",\"summary\":\"no conflict markers\"}");
		return 0;
	}
	printf("{\"status\":\"fail\",\"summary\":\"files with conflict markers: %d\",\"measure\":%d,\"detail\":\"", found, found);
	for (int i = 0; i < found && i < MAX_LISTED; i++) {
		print_escaped(listed[i]);
		fputs("\\n", stdout);
	}
	puts("\"}");
	return 0;
}
