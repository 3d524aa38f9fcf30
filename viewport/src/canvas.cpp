#include "farfield/viewport/canvas.h"

#include "farfield/viewport/model.h"

#include <QLineF>

namespace farfield {
namespace {

/// More actors than this are dots, or their pins would hide the world.
constexpr std::size_t mostPins = 24;
/// In smaller cells a mark would cover its neighbours.
constexpr double smallestMarkedCell = 13;

class OverlayPainter {
public:
    OverlayPainter(Canvas& canvas, const Surface& surface) : canvas_(canvas), surface_(surface), area_(canvas.area()) {}

    void wash(const Overlay::Wash& wash, int depth = 0) {
        const Bounds& box = wash.area;
        const int second = box.min.z == box.max.z ? 1 : 2;
        std::array corners{box.min, box.min, box.max, box.max};
        std::swap(corners[1].x, corners[3].x);
        std::array<QPointF, 4> pixels;
        QPolygonF seen;
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            if (const std::optional<QPointF> pixel = surface_.pixelOf(corners[corner], wash.style.onGround)) {
                seen << (pixels[corner] = *pixel);
            }
        }
        const QRectF bounds = seen.boundingRect();
        const bool whole = seen.size() == 4;
        if (seen.empty() || (whole && !bounds.adjusted(-60, -60, 60, 60).intersects(area_))) {
            return;
        }
        const bool bent = wash.style.onGround && surface_.hasRelief() && std::max(bounds.width(), bounds.height()) > 28;
        if ((whole && !bent) || depth == 12) {
            if (whole) {
                canvas_.quad(pixels, wash.style.colour);
            }
            return;
        }
        const int along = box.size().x >= box.size()[second] ? 0 : second;
        for (const bool upper : {false, true}) {
            Overlay::Wash half = wash;
            (upper ? half.area.min : half.area.max)[along] = box.centre()[along];
            this->wash(half, depth + 1);
        }
    }

    void stroke(const Overlay::Stroke& stroke) {
        dashPhase_ = 0;
        const bool onGround = stroke.style.onGround;
        follow(stroke, surface_.pixelOf(stroke.from, onGround), surface_.pixelOf(stroke.to, onGround), 0);
    }

    void mark(QPointF centre, Mark mark, QRgb colour) {
        const QString key = QString::number(std::uint64_t{colour} << 8 | static_cast<std::uint8_t>(mark));
        const QSizeF size = canvas_.prepare(key, [&](qreal ratio) { return markImage(mark, colour, ratio); });
        canvas_.picture(key, centre - QPointF(size.width(), size.height()) / 2);
    }

    /// It is left out where it would cover an earlier one.
    void label(QPointF bottomCentre, const QString& text) {
        const QSizeF size = canvas_.prepare("n" + text, [&](qreal ratio) { return labelImage(text, ratio); });
        QRectF box(bottomCentre - QPointF(size.width() / 2, size.height()), size);
        if (area_.contains(bottomCentre)) {
            box.moveLeft(std::max(std::min(box.left(), area_.right() - size.width()), area_.left()));
        }
        if (std::none_of(labels_.begin(), labels_.end(),
                         [&box](const QRectF& other) { return other.intersects(box); })) {
            labels_.push_back(box);
            canvas_.picture("n" + text, box.topLeft());
        }
    }

    void pin(QPointF foot, bool isPlayer, bool lit) {
        const auto prepared = [&](bool highlighted) {
            const QString key = QString("p%1%2").arg(isPlayer).arg(highlighted);
            canvas_.prepare(key, [&](qreal ratio) { return pinImage(isPlayer, highlighted, ratio); });
            return key;
        };
        prepared(!lit); // now, so that hovering never has to upload a picture
        canvas_.picture(prepared(lit), foot + pinArea.topLeft());
    }

    bool inView(const std::optional<QPointF>& pixel) const {
        return pixel && area_.adjusted(-40, -10, 40, 60).contains(*pixel);
    }

private:
    /// Halves a stroke until its pieces follow the ground, and lie in front of the camera.
    void follow(const Overlay::Stroke& piece, const std::optional<QPointF>& from, const std::optional<QPointF>& to,
                int depth) {
        const bool bends = piece.style.onGround && surface_.hasRelief();
        if (from && to) {
            const double margin = bends ? 80 : 4;
            if (!QRectF(*from, *to).normalized().adjusted(-margin, -margin, margin, margin).intersects(area_)) {
                return;
            }
            if (!bends || (*to - *from).manhattanLength() < 14 || depth >= 10) {
                straight({*from, *to}, piece.style);
                return;
            }
        }
        if ((from || to) && depth < 20) {
            const Vec3 middle = (piece.from + piece.to) * 0.5;
            const std::optional<QPointF> pixel = surface_.pixelOf(middle, piece.style.onGround);
            follow({piece.from, middle, piece.style}, from, pixel, depth + 1);
            follow({middle, piece.to, piece.style}, pixel, to, depth + 1);
        }
    }

    void straight(QLineF line, const Overlay::Style& style) {
        double enter = 0;
        double leave = 1;
        for (const auto& [start, change, size] :
             {std::tuple{line.x1(), line.dx(), area_.right()}, {line.y1(), line.dy(), area_.bottom()}}) {
            if (change != 0) {
                enter = std::max(enter, ((change > 0 ? -4 : size + 4) - start) / change);
                leave = std::min(leave, ((change > 0 ? size + 4 : -4) - start) / change);
            }
        }
        if (enter >= leave) {
            return;
        }
        line = {line.pointAt(enter), line.pointAt(leave)};
        if (!style.dashed) {
            canvas_.line(line.p1(), line.p2(), style.colour, style.width);
            return;
        }
        constexpr double period = 10;
        const double whole = line.length();
        for (int dash = 0; dash * period - dashPhase_ < whole; ++dash) {
            const double start = dash * period - dashPhase_;
            if (const double end = std::min(start + 0.55 * period, whole); end > 0) {
                canvas_.line(line.pointAt(std::max(start, 0.0) / whole), line.pointAt(end / whole), style.colour,
                             style.width);
            }
        }
        dashPhase_ = std::fmod(dashPhase_ + whole, period);
    }

    Canvas& canvas_;
    const Surface& surface_;
    QRectF area_;
    double dashPhase_ = 0;
    std::vector<QRectF> labels_;
};

void drawMarks(OverlayPainter& painter, const Surface& surface, const Moment& moment, const ViewOptions& options) {
    struct Placed {
        Place place;
        Mark mark;
        int lod;
    };
    const Setting& setting = *moment.setting;
    const Visibility visibility(setting, options);
    std::vector<Placed> marks;
    for (const CellView& cell : moment.states->cells) {
        if (const std::optional<Mark> mark = markOf(cell)) {
            marks.push_back({cell.place, *mark, cell.wantedLod});
        }
    }
    const auto ofCells = std::ssize(marks);
    for (const SpareSet& set : moment.states->spares) {
        marks.push_back({set.place, markOf(set), set.lod});
    }
    std::inplace_merge(marks.begin(), marks.begin() + ofCells, marks.end(),
                       [](const Placed& a, const Placed& b) { return a.place < b.place; });

    for (auto first = marks.begin(); first != marks.end();) {
        const Place place = first->place;
        const auto last =
            std::find_if(first, marks.end(), [&place](const Placed& other) { return other.place != place; });
        const Grid& grid = setting.grids[place.grouping];
        const Bounds bounds = grid.bounds(place.cell);
        const double width = bounds.size().x / surface.metresPerPixel(bounds.centre());
        const bool wanted = width >= smallestMarkedCell && visibility.shows(place) && surface.includes(place);
        const std::optional<QPointF> centre =
            wanted ? surface.pixelOf(bounds.centre(), grid.axes() == Axes::xz) : std::nullopt;
        // The marks of one cell stand side by side.
        const double step = std::min(14.0, 0.8 * width / static_cast<double>(last - first));
        for (auto item = first; centre && painter.inView(centre) && item != last; ++item) {
            const double column = static_cast<double>(item - first) - static_cast<double>(last - first - 1) / 2;
            painter.mark(*centre + QPointF(column * step, 0), item->mark, lodColour(item->lod).rgb());
        }
        first = last;
    }
}

/// The name of each chunk file that is drawn as a box, where there is room for it.
void addFileNames(std::vector<std::pair<QPointF, QString>>& labels, const Canvas& canvas, const Surface& surface,
                  const Moment& moment, const ViewOptions& options) {
    const Setting& setting = *moment.setting;
    const Visibility visibility(setting, options);
    constexpr std::size_t mostNames = 80;
    for (const CellView& cell : moment.states->cells) {
        const Grouping& grouping = setting.world->groupings[cell.place.grouping];
        if (grouping.source.kind != SourceKind::files || cell.shownLod == 0 || cell.shownLod > grouping.lods.size() ||
            labels.size() >= mostNames || !visibility.shows(cell.place) || !surface.includes(cell.place)) {
            continue;
        }
        const Grid& grid = setting.grids[cell.place.grouping];
        const Bounds bounds = grid.bounds(cell.place.cell);
        const std::optional<QPointF> pixel = bounds.size().x / surface.metresPerPixel(bounds.centre()) >= 48
                                                 ? surface.pixelOf(bounds.centre(), grid.axes() == Axes::xz)
                                                 : std::nullopt;
        if (const Result<ChunkNames> names =
                pixel && canvas.area().contains(*pixel) ? ChunkNames::of(grouping, cell.shownLod) : Error{};
            names && pixel) {
            const std::filesystem::path name = names->nameOf({grid.gridCell(cell.place.cell)});
            labels.emplace_back(*pixel + QPointF(0, 10),
                                isModel(name) ? "" : QString::fromStdString(name.filename().string()));
        }
    }
}

} // namespace

void drawOver(Canvas& canvas, const Surface& surface, const Moment& moment, const Overlay& overlay,
              const ViewOptions& options) {
    OverlayPainter painter(canvas, surface);
    for (const Overlay::Wash& wash : overlay.washes) {
        painter.wash(wash);
    }
    for (const Overlay::Stroke& stroke : overlay.strokes) {
        painter.stroke(stroke);
    }
    if (options.marks) {
        drawMarks(painter, surface, moment, options);
    }
    std::vector<std::pair<QPointF, QString>> labels;
    for (const Overlay::Marker& marker : overlay.markers) {
        if (const std::optional<QPointF> pixel = surface.pixelOf(marker.point, marker.style.onGround);
            pixel && painter.inView(pixel)) {
            if (marker.mark) {
                painter.mark(*pixel, *marker.mark, marker.style.colour);
            }
            labels.emplace_back(*pixel + QPointF(0, marker.mark ? -9 : -2), marker.label);
        }
    }
    for (const Actor& actor : moment.actors) {
        const std::optional<QPointF> foot = actor.isCamera ? surface.pixelOf(actor.position, false)
                                                           : surface.pinPixel(actor.position); // which only the map has
        const bool lit = overlay.highlighted.contains(actor.name);
        if (foot && painter.inView(foot) && (lit || moment.actors.size() <= mostPins)) {
            painter.pin(*foot, !actor.keepAlive, lit);
            labels.emplace(lit ? labels.begin() : labels.begin() + std::min<std::ptrdiff_t>(std::ssize(labels), 1),
                           *foot + QPointF(0, pinArea.top()), QString::fromStdString(actor.name));
        } else if (foot && painter.inView(foot)) {
            painter.mark(*foot, actor.keepAlive ? Mark::handle : Mark::waypoint, qRgb(255, 255, 255));
        }
    }
    if (options.marks) {
        addFileNames(labels, canvas, surface, moment, options);
    }
    for (const auto& [pixel, text] : labels) {
        if (!text.isEmpty()) {
            painter.label(pixel, text);
        }
    }
}

const Actor* actorAt(const Surface& surface, const Moment& moment, QPointF pixel) {
    const QRectF grip = moment.actors.size() <= mostPins ? pinArea + QMarginsF(2, 18, 2, 2) : QRectF(-8, -8, 16, 16);
    const auto found = std::find_if(moment.actors.rbegin(), moment.actors.rend(), [&](const Actor& actor) {
        const std::optional<QPointF> foot = surface.pinPixel(actor.position);
        return foot && !actor.isCamera && grip.contains(pixel - *foot);
    });
    return found == moment.actors.rend() ? nullptr : &*found;
}

} // namespace farfield
