/* commands.c: the list of subcommands, and their help. */
#include "tools/jitcu/command.h"

#include <stdio.h>

static const Subcommand *const commands[] = {
    &run_command,   &launch_command,    &ir_command,   &profile_command,
    &check_command, &occupancy_command, &gpus_command,
};

static const Subcommand *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (text_equal(commands[i]->name, name))
            return commands[i];
    return NULL;
}

static void print_overview(FILE *out)
{
    fputs("jitcu runs CUDA programs on the CPU.\n\n"
          "usage: jitcu COMMAND [OPTIONS] ...\n"
          "       jitcu FILE.cu [-- ARGS]      short for `jitcu run`\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`jitcu COMMAND --help` lists a command's options; `jitcu --version` tells the "
          "version.\n",
          out);
}

static void print_help(const Subcommand *command)
{
    printf("usage: jitcu %s %s\n\n%s.\n", command->name, command->usage, command->summary);
    if (command->details)
        printf("\n%s", command->details);
    options_print("Options", command->options);
    options_print("Common options", common_options);
}

static bool asks_for_help(const char *word)
{
    return text_equal(word, "--help") || text_equal(word, "-h") || text_equal(word, "help");
}

/* Answers the command lines that name no work to do, and exits. */
static void answer_questions(char **words)
{
    if (!words[0]) {
        print_overview(stderr);
        exit(EXIT_USAGE);
    }
    if (text_equal(words[0], "--version"))
        printf("jitcu %s\n", jitcu_version());
    else if (asks_for_help(words[0]) && words[1] && find_command(words[1]))
        print_help(find_command(words[1]));
    else if (asks_for_help(words[0]))
        print_overview(stdout);
    else
        return;
    exit(EXIT_SUCCESS);
}

void invocation_parse(Invocation *invocation, char **argv)
{
    char **words = argv + 1;
    answer_questions(words);
    invocation->argv = argv;
    invocation->command = find_command(words[0]);
    if (invocation->command)
        words++;
    else if (strpbrk(words[0], "./") || words[0][0] == '-')
        invocation->command = &run_command;
    else
        fail_usage(invocation, "unknown command '%s'", words[0]);
    options_parse(invocation, words);
    if (invocation->help) {
        print_help(invocation->command);
        exit(EXIT_SUCCESS);
    }
}
