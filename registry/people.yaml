# Only for people who go by several names, look like someone else, or ask for a pseudonym.
David Anderson: {aliases: [Dave Anderson]}
David McCrumb: {aliases: [Dave McCrumb]}
David Rice: {aliases: [Dave Rice]}
Melinda Holley: {aliases: [Melinda Ann Holley]}
Michael Gonsalves: {aliases: [Mike Gonsalves]}
Robert Acheson: {aliases: [Bob Acheson]}
Brad Wilson: {distinct_from: [Brian Wilson]}
