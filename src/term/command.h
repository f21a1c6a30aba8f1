/* Asks another program a question. */
#ifndef MOTES_TERM_COMMAND_H
#define MOTES_TERM_COMMAND_H

enum { ANSWER_SIZE = 256 };

/* The first line that it prints, with no terminal and no shell; nothing if it fails or is slow. */
void command_answer(const char *const *words, char answer[ANSWER_SIZE]);

#endif
