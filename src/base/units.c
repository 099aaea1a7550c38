#include "base/units.h"

#include <stdio.h>

#include "base/arith.h"

static lb_label scaled(double value, double step, const char *const *units, size_t unit_count) {
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < unit_count; unit++) value /= step;
    lb_label label;
    if (value >= 1e6) {
        (void)snprintf(label.text, sizeof label.text, "%.2e%s", value, units[unit]);
        return label;
    }
    bool whole = value >= 99.95 || (unit == 0 && value == (double)(int64_t)value);
    int decimals = whole ? 0 : 1 + (value < 9.995);
    (void)snprintf(label.text, sizeof label.text, "%.*f%s", decimals, value, units[unit]);
    return label;
}

lb_label lb_label_bytes(double bytes) {
    static const char *const units[] = {" bytes", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
    return scaled(bytes, 1024, units, LB_COUNT(units));
}

lb_label lb_label_count(double count) {
    static const char *const units[] = {"", " k", " M", " G", " T", " P"};
    return scaled(count, 1000, units, count < 1e18 ? LB_COUNT(units) : 1);
}

lb_label lb_label_seconds(double seconds) {
    static const char *const short_units[] = {" us", " ms", " s"};
    static const char *const days[] = {" days"}, *const years[] = {" years"};
    const double hour = 3600, day = 24 * hour, year = 365.25 * day;
    if (seconds < 60) return scaled(seconds * 1e6, 1000, short_units, LB_COUNT(short_units));
    if (seconds >= 2 * year) return scaled(seconds / year, 1, years, 1);
    if (seconds >= 2 * day) return scaled(seconds / day, 1, days, 1);
    lb_label label;
    int whole = (int)seconds;
    if (seconds < hour)
        (void)snprintf(label.text, sizeof label.text, "%d min %02d s", whole / 60, whole % 60);
    else
        (void)snprintf(label.text, sizeof label.text, "%d h %02d min", whole / 3600,
                       whole / 60 % 60);
    return label;
}
