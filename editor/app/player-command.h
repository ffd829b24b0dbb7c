/* `mayfly --play LEVEL...` */

#pragma once

/* Takes the whole command line, and returns the exit status. */
int mayfly_run_player (int argc, char **argv);
