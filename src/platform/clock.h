/* The wall clock, for pacing and measuring. The simulation never reads it. */
#pragma once

/* From some fixed moment. It never goes back. */
double clock_seconds(void);
/* The processor time that all of this process's threads have used. */
double clock_processor_seconds(void);
/* How long this thread has had a processor. */
double clock_thread_seconds(void);
void clock_sleep(double seconds);
