/* The three ways to play a session. Each returns the exit status. */
#pragma once

#include "app/session.h"
#include "display/window.h"

/* With no window, as fast as it will go. Any error ends the run. */
int run_offline(Session *session);
/* With no window, in real time, reloading on save. */
int run_watch(Session *session);
int run_window(Session *session, Window *window);
