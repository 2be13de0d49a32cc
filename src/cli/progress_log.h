/* Lines of progress for a standard error that is not a terminal. A thread of their own writes them,
 * so that they also come during work that reports nothing, such as a long read. */
#ifndef IFIT_CLI_PROGRESS_LOG_H
#define IFIT_CLI_PROGRESS_LOG_H

enum { NO_PERCENT = -1 };

/* Does nothing on a terminal, or if no thread can be started. */
void open_progress_log(const char *stage);

/* Sets what the next line says. */
void log_stage(const char *stage, int percent);

/* May be called more than once. */
void close_progress_log(void);

#endif
