/* `lifebench generate`: the man page and shell completion, from the commands and the option table.
 */
#include <string.h>

#include "base/arith.h"
#include "cli/console.h"
#include "cli/options/help.h"

static bool takes_file(const option *shown) {
    return shown->value && strcmp(shown->value, "FILE") == 0;
}

static void print_roff(const char *text) {
    printf("\\&");
    for (; *text; text++) {
        switch (*text) {
        case '\n': printf("\n.PP\n\\&"); break;
        case '-': printf("\\-"); break;
        case '\\': printf("\\e"); break;
        case '^': printf("\\(ha"); break;
        case '\'': printf("\\(aq"); break;
        default: putchar(*text);
        }
    }
}

static void print_man_command(const command *shown) {
    printf(".SS \"lifebench %s [OPTION...] %s\"\n", shown->name,
           shown->max_operands ? shown->operands : "");
    print_roff(shown->description);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!command_takes(shown, (option_id)id)) continue;
        printf("\n.TP\n\\fB");
        if (OPTIONS[id].letter) printf("\\-%c, ", OPTIONS[id].letter);
        printf("\\-\\-");
        print_roff(OPTIONS[id].name);
        printf("\\fR \\fI%s\\fR\n", OPTIONS[id].value ? OPTIONS[id].value : "");
        print_roff(option_help_for(shown, (option_id)id));
    }
    printf("\n.PP\nExamples:");
    for (size_t i = 0; i < example_count(shown); i++) {
        printf("\n.TP\n\\fBlifebench ");
        print_roff(shown->examples[i].arguments);
        printf("\\fR\n");
        print_roff(shown->examples[i].purpose);
    }
    putchar('\n');
}

static void print_man_page(void) {
    printf(".TH LIFEBENCH 1 \"\" \"lifebench %s\" \"User Commands\"\n"
           ".SH NAME\nlifebench \\- " PROGRAM_SUMMARY "\n"
           ".SH SYNOPSIS\n\\fBlifebench\\fR [\\fICOMMAND\\fR] [\\fIOPTION\\fR...]\n"
           ".SH COMMANDS\nThe default is \\fB%s\\fR.\n",
           lb_version(), COMMANDS[0]->name);
    for (const command *const *each = COMMANDS; *each; each++) print_man_command(*each);
    printf(".SH \"EXIT STATUS\"\n" EXIT_STATUS_HELP "\n");
}

static void print_builtins(void) {
    for (size_t i = 0; lb_pattern_builtin(i); i++) printf(" %s", lb_pattern_builtin(i));
}

static void print_bash_completion(void) {
    printf("_lifebench() {\n"
           "  local word=${COMP_WORDS[COMP_CWORD]} words='' options=''\n"
           "  case ${COMP_WORDS[COMP_CWORD-1]} in\n");
    for (const option *each = OPTIONS; each < OPTIONS + OPTION_COUNT; each++) {
        if (!each->value) continue;
        printf("    --%s", each->name);
        if (each->letter) printf("|-%c", each->letter);
        if (each->choices)
            printf(") mapfile -t COMPREPLY < <(compgen -W '%s' -- \"$word\"); return;;\n",
                   each->choices);
        else
            printf(") %sreturn;;\n", takes_file(each) ? "" : "compopt +o default 2>/dev/null; ");
    }
    printf("  esac\n  case ${COMP_WORDS[1]} in\n");
    for (const command *const *each = COMMANDS; *each; each++) {
        printf("    %s%s) options='", (*each)->name, each == COMMANDS ? "|-*" : "");
        for (int id = 0; id < OPTION_COUNT; id++)
            if (command_takes(*each, (option_id)id)) printf(" --%s", OPTIONS[id].name);
        printf("' words='");
        if ((*each)->takes_patterns) print_builtins();
        printf("';;\n");
    }
    printf("  esac\n  ((COMP_CWORD == 1)) && words='");
    for (const command *const *each = COMMANDS; *each; each++) printf(" %s", (*each)->name);
    printf("'\n"
           "  [[ $word == -* ]] && words=$options\n"
           "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\"; ((COMP_CWORD > 1)) && "
           "compgen -f -- \"$word\")\n"
           "}\n"
           "complete -o default -o filenames -F _lifebench lifebench\n");
}

/* Inside single quotes, in a specification for _arguments. */
static void print_zsh_text(const char *text) {
    for (; *text; text++) {
        if (*text == '\'')
            printf("'\\''");
        else
            printf("%s%c", strchr("[]:", *text) ? "\\" : "", *text);
    }
}

static void print_zsh_option(const command *shown, option_id id) {
    const option *each = &OPTIONS[id];
    printf(" \\\n    %s", id == OPTION_OUTPUT ? "'*'" : "");
    if (each->letter)
        printf("{-%c,--%s}'[", each->letter, each->name);
    else
        printf("'--%s[", each->name);
    print_zsh_text(option_help_for(shown, id));
    putchar(']');
    if (each->value) printf(":%s:%s", each->value, takes_file(each) ? "_files" : "");
    if (each->choices) printf("(%s)", each->choices);
    putchar('\'');
}

static void print_zsh_completion(void) {
    const char *by_default = COMMANDS[0]->name;
    printf("#compdef lifebench\n\nif ((CURRENT == 2)) && [[ $words[2] != -* ]]; then\n  local -a "
           "known=(");
    for (const command *const *each = COMMANDS; *each; each++) {
        printf("\n    '%s:", (*each)->name);
        print_zsh_text((*each)->summary);
        putchar('\'');
    }
    printf(")\n  _describe command known\n  return\nfi\n"
           "local chosen=%s\nlocal -a patterns=(",
           by_default);
    print_builtins();
    printf(" )\nif [[ $words[2] != -* ]]; then chosen=$words[2]; shift words; ((CURRENT--)); "
           "fi\ncase $chosen in\n");
    for (const command *const *each = COMMANDS; *each; each++) {
        printf("  %s) _arguments", (*each)->name);
        for (int id = 0; id < OPTION_COUNT; id++)
            if (command_takes(*each, (option_id)id)) print_zsh_option(*each, (option_id)id);
        if ((*each)->max_operands)
            printf(" \\\n    '*:operand:{%s_files}'",
                   (*each)->takes_patterns ? "compadd -a patterns; " : "");
        printf(";;\n");
    }
    printf("esac\n");
}

static int generate(const settings *asked) {
    static const struct {
        const char *name;
        void (*print)(void);
    } kinds[] = {
        {"man", print_man_page}, {"bash", print_bash_completion}, {"zsh", print_zsh_completion}};
    if (given(asked, OPTION(JSON)))
        return complain(EXIT_BAD_REQUEST, "generate has no --json form");
    for (size_t i = 0; i < LB_COUNT(kinds); i++) {
        if (strcmp(asked->operands[0], kinds[i].name) != 0) continue;
        kinds[i].print();
        return EXIT_DONE;
    }
    return complain(EXIT_BAD_REQUEST, "cannot generate '%s': use man, bash or zsh",
                    asked->operands[0]);
}

const command generate_command = {
    .name = "generate",
    .operands = "man|bash|zsh",
    .summary = "Print the man page or a shell completion script",
    .description = "Prints the man page, or the completion script for bash or zsh. Installing "
                   "lifebench puts all three in place.",
    .min_operands = 1,
    .max_operands = 1,
    .examples = {{"generate man > lifebench.1",
                  "Save the man page, to read with 'man -l lifebench.1'."},
                 {"generate bash > lifebench.bash",
                  "Save completion, to load with 'source lifebench.bash'."}},
    .run = generate,
};
