#include "app/idle/directory.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/environment.h"

/* The number of the mount that a directory is on; -1 if it cannot be told. */
static long mount_of(const char *directory)
{
	int fd = open(directory, O_RDONLY | O_DIRECTORY);
	char text[128];
	long mount = -1;

	if (fd < 0)
		return -1;
	snprintf(text, sizeof text, "/proc/self/fdinfo/%d", fd);
	FILE *facts = fopen(text, "r");

	while (facts != NULL && fgets(text, sizeof text, facts) != NULL)
		if (starts_with(text, "mnt_id:"))
			mount = strtol(text + strlen("mnt_id:"), NULL, 10);
	if (facts != NULL)
		fclose(facts);
	close(fd);
	return mount;
}

static bool stays_mounted(const char *directory)
{
	long mount = mount_of(directory);

	return mount >= 0 && (mount == mount_of("/") || mount == mount_of(variable("HOME")));
}

void directory_follow(const struct pty_pair *pty, pid_t command)
{
	pid_t job = tcgetpgrp(pty->master);
	char path[64];

	/* A shell that is editing a line does nothing until a key, and we hear of that first. */
	bool is_at_prompt = job == command && !tty_reads_lines(pty->slave);

	snprintf(path, sizeof path, "/proc/%ld/cwd", (long)job);
	if (!(is_at_prompt || stays_mounted(path)) || chdir(path) != 0)
		directory_leave();
}

void directory_leave(void)
{
	if (chdir(variable("HOME")) != 0 && chdir("/") != 0)
		return; /* then there is nowhere better to be */
}
