#include "cli/options/help.h"

#include <string.h>

#include "base/arith.h"

enum { LINE_WIDTH = 80, HELP_COLUMN = 26 };

const char *option_help_for(const command *chosen, option_id id) {
    for (size_t i = 0; i < LB_COUNT(chosen->help) && chosen->help[i].text; i++)
        if (chosen->help[i].option == id) return chosen->help[i].text;
    return OPTIONS[id].help;
}

size_t example_count(const command *chosen) {
    size_t count = 0;
    while (count < LB_COUNT(chosen->examples) && chosen->examples[count].arguments) count++;
    return count;
}

/* The cursor is already at `indent`. A '\n' starts a new paragraph. */
static void print_wrapped(const char *text, int indent) {
    for (int column = indent; *text; text += *text != '\0') {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length >= LINE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n') column = printf("\n\n%*s", indent, "") - 2;
    }
    putchar('\n');
}

static void print_option(const command *chosen, option_id id) {
    const option *shown = &OPTIONS[id];
    int column = shown->letter ? printf("  -%c, ", shown->letter) : printf("  ");
    column += printf("--%s %s", shown->name, shown->value ? shown->value : "");
    if (column + 2 > HELP_COLUMN) column = printf("\n") - 1;
    printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(option_help_for(chosen, id), HELP_COLUMN);
}

static void print_example(const example *shown) {
    printf("  %s %s\n      ", PROGRAM_NAME, shown->arguments);
    print_wrapped(shown->purpose, 6);
}

static void print_command_help(const command *chosen) {
    printf("usage: %s %s [OPTION...]%s%s\n\n", PROGRAM_NAME, chosen->name,
           chosen->max_operands ? " " : "", chosen->max_operands ? chosen->operands : "");
    print_wrapped(chosen->description, 0);
    puts("\nOptions:");
    for (int id = 0; id < OPTION_COUNT; id++)
        if (command_takes(chosen, (option_id)id)) print_option(chosen, (option_id)id);
    puts("\nExamples:");
    for (size_t i = 0; i < example_count(chosen); i++) print_example(&chosen->examples[i]);
}

static void print_overview(void) {
    printf("lifebench: " PROGRAM_SUMMARY
           "\n\nusage: %s [COMMAND] [OPTION...]\n\nCommands (the default is %s):\n",
           PROGRAM_NAME, COMMANDS[0]->name);
    for (const command *const *each = COMMANDS; *each; each++)
        print_wrapped((*each)->summary, printf("  %-10s", (*each)->name));
    puts("\nExamples:");
    for (const command *const *each = COMMANDS; *each; each++)
        printf("  %s %s\n", PROGRAM_NAME, (*each)->examples[0].arguments);
    putchar('\n');
    print_wrapped("'lifebench COMMAND --help' lists a command's options, with more examples.\nExit "
                  "status: " EXIT_STATUS_HELP,
                  0);
}

void print_help(const command *chosen) {
    if (chosen)
        print_command_help(chosen);
    else
        print_overview();
}
