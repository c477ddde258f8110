/* process.c: starts other programs and waits for them. */
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void command_add_all(Command *command, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(command->arena, command->words, words[i]);
}

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *program_find(Arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return is_program(name) ? arena_strdup(arena, name) : NULL;
    const char *folders = getenv("PATH");
    while (folders && *folders) {
        int length = (int)strcspn(folders, ":");
        char *path = arena_printf(arena, "%.*s/%s", length, folders, name);
        if (length && is_program(path))
            return path;
        folders += length + (folders[length] == ':');
    }
    return NULL;
}

static char **environment_for(const Command *command)
{
    if (!command->hidden)
        return environ;
    const char *prefix = arena_printf(command->arena, "%s=", command->hidden);
    VEC(char *) kept = {0};
    for (char **entry = environ; entry && *entry; entry++)
        if (!starts_with(*entry, prefix))
            VEC_PUSH(command->arena, kept, *entry);
    VEC_PUSH(command->arena, kept, NULL);
    return kept.items;
}

pid_t process_start(const Command *command, const char *log)
{
    char **argv = ARENA_ARRAY(command->arena, char *, command->words.count + 1);
    memcpy(argv, command->words.items, command->words.count * sizeof *argv);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    if (log) {
        posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                         0666);
        posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    }
    pid_t process;
    int error = posix_spawnp(&process, argv[0], &streams, NULL, argv, environment_for(command));
    posix_spawn_file_actions_destroy(&streams);
    errno = error;
    return error ? -1 : process;
}

int process_wait(pid_t process)
{
    int status;
    while (waitpid(process, &status, 0) < 0)
        if (errno != EINTR)
            return PROCESS_STATUS_LOST;
    return WIFEXITED(status) ? WEXITSTATUS(status) : PROCESS_SIGNALED + WTERMSIG(status);
}
