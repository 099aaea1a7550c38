/* Numbers as people read them. */
#ifndef LB_BASE_UNITS_H
#define LB_BASE_UNITS_H

typedef struct lb_label {
    char text[32];
} lb_label;

/* "512 MiB", "11.4 TiB". */
lb_label lb_label_bytes(double bytes);

/* "950", "12.3 M", "1.04 T": three significant digits and a decimal prefix. */
lb_label lb_label_count(double count);

/* "1.20 ms", "12.5 s", "3 min 20 s", "5 h 02 min", "12 days". */
lb_label lb_label_seconds(double seconds);

#endif
