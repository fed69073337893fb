// The least that any judge must do: start the programs, with no limits, no
// measuring and no comparing.
//
//   loop cases N PROGRAM             runs PROGRAM on test/1.in to test/N.in
//   loop stress N PROGRAM GENERATOR  runs GENERATOR, then PROGRAM twice, N times
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// Output goes to a file that stays open, since making or truncating one for
// each run would measure the file system.
static void run(char *program, char *argument, const char *input, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, 1);
    lseek(output, 0, SEEK_SET);
    char *argv[] = {program, argument, NULL};
    pid_t pid;
    int status;
    if (posix_spawn(&pid, program, &actions, NULL, argv, environ) != 0 || waitpid(pid, &status, 0) < 0 || status != 0) {
        fprintf(stderr, "%s failed on %s\n", program, input);
        exit(1);
    }
    posix_spawn_file_actions_destroy(&actions);
}

int main(int argc, char **argv) {
    int stress = argc == 5 && strcmp(argv[1], "stress") == 0;
    if (!stress && argc != 4) return 2;
    int made = open("made", O_WRONLY | O_CREAT, 0644), got = open("got", O_WRONLY | O_CREAT, 0644);
    for (int i = 1, n = atoi(argv[2]); i <= n; i++) {
        char word[32];
        snprintf(word, sizeof word, stress ? "%d" : "test/%d.in", i);
        if (stress) {
            run(argv[4], word, "/dev/null", made);
            run(argv[3], NULL, "made", got);
        }
        run(argv[3], NULL, stress ? "made" : word, got);
    }
}
