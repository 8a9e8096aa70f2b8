#include "engine/flood/series_file.hpp"

#include <gmock/gmock.h>

#include "engine/core/errors.hpp"
#include "engine/core/files.hpp"
#include "tests/support/process.hpp"

namespace spillway {
namespace {

using testing::ContainsRegex;
using Series = std::vector<Vec2>;

const Series storm{{0, 1.5}, {1800, 60}, {5400, 0}};
const std::string storm_rows = "0,1.5\n1800,60\n5400,0\n";

Series series_in(const std::string& text, SeriesKind quantity = SeriesKind::rain) {
    const ScratchFolder folder;
    replace_file(folder / "series.csv", text);
    return read_series(folder / "series.csv", quantity);
}

std::string complaint(const std::string& text, SeriesKind quantity = SeriesKind::rain) {
    try {
        series_in(text, quantity);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

/// What a row of "1,1" means under a header.
Vec2 one_under(const std::string& header, SeriesKind quantity) {
    return series_in(header + "\n1,1\n", quantity).front();
}

TEST(SeriesFile, TitlesAndHeadersAreLeftOut) {
    for (const std::string head :
         {"", "\xEF\xBB\xBF", "time,rate\n", "100-year storm,\n\nStation,1234\nt,i\n", "# from the gauge\n",
          "Duration,3 h\ntime,rate\n# checked, twice\n", "\"time\n(s)\",\"rate, \"\"mean\"\"\"\n"}) {
        EXPECT_EQ(series_in(head + storm_rows), storm) << head;
    }
}

TEST(SeriesFile, EveryDialectGivesTheSameSeries) {
    for (const char* text : {
             "0,1.5\r\n1800,60\r\n5400,0",
             "0, 1.5\r1.8E+03 ,+60\r5400,0\r",
             "\"0\",\"1,5\"\n\"1800\",\"60\"\n\"5400\",\"0\"\n",
             ",,,\n,time,rate,\n,0,1.5,\n\n,,,\n,1800,60,\n# dry\n,5400,0,\n",
             "Zeit;Regen\n0;1,500\n1800;60\n5400;0\n",
             "0;1.5\n1800;60.000\n5400;0\n",
             "0\t1,5\n1800\t60,000\n5400\t0\n",
             "  0   1.5\n1800  60\n5400   0\n",
             "\xEF\xBB\xBFsep=;\r\n0;1,5\r\n1800;60\r\n5400;0\r\n",
         }) {
        EXPECT_EQ(series_in(text), storm) << text;
    }
}

TEST(SeriesFile, TimesTakeTheUnitOfTheirHeading) {
    for (const char* header : {"time (min),rate", "time_min,rate", "Time in minutes,rate", "# t [mins], i",
                               "time,rate\nmin,mm/h", "time (min),rate\n,mm/h", "time (min),rate\n-,-"}) {
        EXPECT_EQ(one_under(header, SeriesKind::rain), Vec2(60, 1)) << header;
    }
    EXPECT_EQ(one_under("Time [h],rate", SeriesKind::rain).x, 3600);
    EXPECT_EQ(one_under("days,rate", SeriesKind::rain).x, 86400);
}

TEST(SeriesFile, ValuesTakeTheUnitOfTheirHeading) {
    const auto expect = [](SeriesKind quantity, std::initializer_list<std::string> headings, double size) {
        for (const std::string& heading : headings)
            EXPECT_DOUBLE_EQ(one_under("t," + heading, quantity).y, size) << heading;
    };
    expect(SeriesKind::rain, {"rain (mm/hr)", "rain in mm per hour", "mm h-1", "i [mm h^-1]", "Rain in Leeds"}, 1);
    expect(SeriesKind::rain, {"mm/min"}, 60);
    expect(SeriesKind::rain, {"rain_mm_day"}, 1.0 / 24);
    expect(SeriesKind::rain, {"rain (in/h)", "rain in in/h", "rain_in_hr", "inches per hour"}, 25.4);
    expect(SeriesKind::flow, {"Q (m³/s)", "Q (m\xB3/s)", "m^3/s", "flow_m3s", "cumecs", "flow_in"}, 1);
    expect(SeriesKind::flow, {"Q [L/s]", "flow in litres per second"}, 1e-3);
    expect(SeriesKind::flow, {"flow_cfs", "Q (ft3/s)"}, 0.028316846592);
    expect(SeriesKind::level, {"h", "h_m", "level (m AOD)"}, 1);
    expect(SeriesKind::level, {"stage in feet", "h (ft)"}, 0.3048);
}

TEST(SeriesFile, ClockTimesCountFromTheFirstRow) {
    for (const char* text : {
             "time (hh:mm),rate\n0:00,1.5\n0:30,60\n1:30,0\n",
             "23:45,1.5\n0:15,60\n1:15,0\n",
             "11:30:00 AM,1.5\n12:00:00 PM,60\n1:00:00 PM,0\n",
             "time,rate\n11:45pm,1.5\n12:15am,60\n1:15am,0\n",
             "1/2/2024 10:00,1.5\n1/2/2024 10:30,60\n1/2/2024 11:30,0\n",
             "1/12/2024 11:30 PM,1.5\n1/13/2024 12:00 AM,60\n1/13/2024 1:00 AM,0\n",
             "12/01/2024 23:30,1.5\n13/01/2024 00:00,60\n13/01/2024 01:00,0\n",
             "01.02.2024 23:30;1,5\n02.02.2024 00:00;60\n02.02.2024 01:00;0\n",
             "23:00:00,1.5\n23:30:00.0,60\n24:30:00,0\n",
             "date,rate\n2024-02-29 23:30,1.5\n2024-03-01,60\n2024/3/1 1:00:00,0\n",
             "2024-03-31T00:00Z,1.5\n2024-03-31T01:30+01:00,60\n2024-03-31T00:00-0130,0\n",
         }) {
        EXPECT_EQ(series_in(text), storm) << text;
    }
}

TEST(SeriesFile, DepthsOfRainBecomeRatesOnceTheirTimeIsStated) {
    EXPECT_EQ(series_in("t,mm until next row\n0,0.75\n1800,60\n5400,0\n"), storm);
    EXPECT_EQ(series_in("t,mm since previous row\n0,0\n1800,0.75\n5400,60\n"), storm);
    EXPECT_EQ(series_in("t,Cumulative rain (mm)\n0,10\n1800,10.75\n5400,70.75\n"), storm);
    EXPECT_THAT(complaint("t,rain (mm)\n" + storm_rows), ContainsRegex("csv:1: .*depth.*mm until next row"));
    EXPECT_THAT(complaint("t,mm since previous row\n" + storm_rows), ContainsRegex("csv:2: .*0 before it"));
    EXPECT_THAT(complaint("t,cumulative mm\n" + storm_rows), ContainsRegex("csv:4: .*less than the total"));
}

TEST(SeriesFile, UnitsAreNeverGuessed) {
    for (const std::string header :
         {"t,rain (cm/h)", "t,rain_cm_h", "t,mm/5min", "t,rain (0.1 mm/h)", "t,m3/s", "time_ms,rate", "date,rate"}) {
        EXPECT_THAT(complaint(header + "\n0,1\n"), ContainsRegex("series.csv:1: .*unknown unit; use")) << header;
    }
    EXPECT_THAT(complaint("time (min);rate\n" + storm_rows), ContainsRegex("csv:1: .*which column"));
    EXPECT_THAT(complaint("t,h (ft)\ns,m\n" + storm_rows, SeriesKind::level), ContainsRegex("csv:2: .*disagrees"));
    EXPECT_THAT(complaint("t (mm:ss),rate\n0:00,1\n0:30,0\n"), ContainsRegex("csv:2: .*h:mm:ss"));
}

TEST(SeriesFile, WhatIsAmbiguousIsRefusedAtItsLine) {
    EXPECT_THAT(complaint("0,1\r\n\r\n1,800,0\r\n"), ContainsRegex("csv:3: .*third column"));
    EXPECT_THAT(complaint("0,1\n\"1,800\",0\n"), ContainsRegex("csv:2: .*thousands"));
    EXPECT_THAT(complaint("0;1\n1.800;0\n"), ContainsRegex("csv:2: .*thousands"));
    EXPECT_THAT(complaint("t,i\n01/02/2024 10:00,1\n02/02/2024 10:00,0\n"), ContainsRegex("csv:3: .*day or the month"));
    EXPECT_THAT(complaint("t,i\n1/2/24 10:00,1\n"), ContainsRegex("csv:2: .*full year"));
    EXPECT_THAT(complaint("time,rate\n45335.99,1\n45336.01,0\n"), ContainsRegex("csv:2: .*number for a date"));
    EXPECT_THAT(complaint("45335,1\n45336,0\n"), ContainsRegex("csv:1: .*number for a date"));
    EXPECT_EQ(series_in("time (s),rate\n45335,1\n"), (Series{{45335, 1}}));
    EXPECT_THAT(complaint("13:00 PM,1\n"), ContainsRegex("csv:1: .*h:mm"));
    EXPECT_THAT(complaint("10:00,1\n9:00,1\n"), ContainsRegex("csv:2: .*not later"));
    EXPECT_THAT(complaint("2023-02-29 10:00,1\n"), ContainsRegex("csv:1: .*nor a date"));
    EXPECT_THAT(complaint("2024-02-01 10:00,1\n11:00,0\n"), ContainsRegex("csv:2: .*differs from the first row"));
    EXPECT_THAT(complaint(std::string("\xFF\xFEt\0,\0i\0", 8)), ContainsRegex("csv:1: .*UTF-16"));
    EXPECT_THAT(complaint("O,1\n60,0\n"), ContainsRegex("csv:1: \"O\" is not a time"));
    EXPECT_THAT(complaint("0,1\n\"60,0\n"), ContainsRegex("csv:2: .*never closes"));
}

TEST(SeriesFile, WhatIsImpossibleIsRefusedAtItsLine) {
    EXPECT_THAT(complaint(""), ContainsRegex("csv:1: no row"));
    EXPECT_THAT(complaint("0,1\n60,\n"), ContainsRegex("csv:2: expected a time and a value"));
    EXPECT_THAT(complaint("0,1\n0,2\n"), ContainsRegex("csv:2: .*not later"));
    EXPECT_THAT(complaint("-5,1\n"), ContainsRegex("csv:1: .*negative time"));
    EXPECT_THAT(complaint("0,nan\n"), ContainsRegex("csv:1: .*finite"));
    EXPECT_THAT(complaint("days,i\n1e308,0\n"), ContainsRegex("csv:2: .*too large"));
    EXPECT_THAT(complaint("0,-1\n", SeriesKind::flow), ContainsRegex("csv:1: .*negative"));
    EXPECT_EQ(complaint("0,-1\n", SeriesKind::level), "accepted");
}

}  // namespace
}  // namespace spillway
