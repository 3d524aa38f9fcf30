#include "level_picture.h"

#include "farfield/world/object_index.h"

#include <QPainter>

namespace farfield {

QImage levelPicture(const Level& level, const World& world, const std::vector<const Grouping*>& groupings, int side) {
    const int up = level.rowComponent();
    const Vec3 middle = level.extent.centre();
    const double scale = side * 0.94 / std::max({level.extent.size().x, level.extent.size()[up], 1.0});
    const auto pixelOf = [&](const Vec3& point) {
        return QPointF(side / 2.0 + (point.x - middle.x) * scale, side / 2.0 - (point[up] - middle[up]) * scale);
    };
    QImage picture(side, side, QImage::Format_RGB32);
    picture.fill(QColor(24, 27, 33));
    QPainter painter(&picture);

    const Grid grid(world, groupings.front()->grid);
    if (std::min(grid.rows().smallestCell(), grid.columns().smallestCell()) * scale >= 6) {
        painter.setPen(QColor(44, 49, 58));
        const Bounds all = grid.bounds(grid.all());
        for (int dimension = 0; dimension < 2; ++dimension) {
            for (std::int64_t line = 1; line <= grid.axis(dimension).count() + 1; ++line) {
                Bounds ends = all;
                ends.min[grid.component(dimension)] = ends.max[grid.component(dimension)] =
                    grid.axis(dimension).lowerEdge(line);
                painter.drawLine(pixelOf(ends.min), pixelOf(ends.max));
            }
        }
    }

    // The dots are translucent, so that dense places show brighter.
    const std::array colours{QColor(110, 200, 140), QColor(240, 190, 90), QColor(240, 120, 110)};
    const std::size_t step = level.sizes.size() / 100'000 + 1;
    for (std::size_t index = 0; index < groupings.size(); ++index) {
        const ObjectLayout layout = ObjectLayout::of(world, *groupings[index]);
        QColor colour = colours[index % colours.size()];
        colour.setAlpha(level.sizes.size() > 5000 && index == 0 ? 110 : 220);
        const double dot = (level.sizes.size() > 5000 ? 1 : 2) + static_cast<double>(std::min<std::size_t>(index, 2));
        for (std::size_t row = 0; row < level.sizes.size(); row += step) {
            if (layout.takes(level.sizes[row], level.objects->tags[row])) {
                painter.fillRect(QRectF(pixelOf(level.objects->anchor(row)) - QPointF(dot, dot) / 2, QSizeF(dot, dot)),
                                 colour);
            }
        }
    }
    if (!world.players.empty()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(Qt::white, 2));
        painter.drawEllipse(pixelOf(world.players.front().position), 5, 5);
    }
    painter.end();
    return picture;
}

} // namespace farfield
