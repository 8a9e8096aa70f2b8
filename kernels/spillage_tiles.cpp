#include "kernels/spillage_tiles.hpp"

#include <numeric>

namespace spillway {

void SpillTiles::note_water(const CellRect& cells, std::span<const Micrometres> water, std::span<CellRect> wet) const {
    for (int y = cells.y0; y < cells.y1; ++y) {
        const int row = std::clamp(y, stepped.y0, stepped.y1 - 1);
        for (int x = cells.x0; x < cells.x1;) {
            const int tile = tile_at(x, row);
            const int end = std::min(cells.x1, cells_of(tile).x1);
            int last = end - 1;
            while (x <= last && water[cells.index(x, y)] == 0) ++x;
            while (x <= last && water[cells.index(last, y)] == 0) --last;
            wet[tile] = wet[tile].joined({x, row, last + 1, row + 1});
            x = end;
        }
    }
}

GaugeTable::GaugeTable(const SpillTiles& tiles, std::span<const Gauge> unsorted)
    : gauges(unsorted.begin(), unsorted.end()), first(tiles.count() + 1) {
    const auto tile_of = [&](const Gauge& gauge) { return tiles.tile_at(gauge.x, gauge.y); };
    std::sort(gauges.begin(), gauges.end(), [&](const Gauge& a, const Gauge& b) { return tile_of(a) < tile_of(b); });
    for (const Gauge& gauge : gauges) ++first[tile_of(gauge) + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
}

}  // namespace spillway
