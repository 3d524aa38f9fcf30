#include "farfield/viewport/view_style.h"

#include "farfield/world/name_index.h"
#include "farfield/world/text.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <QRegularExpression>

#include <array>

namespace farfield {
namespace {

constexpr int markSide = 18;

QImage blank(QSizeF size, qreal pixelRatio) {
    QImage image((size * pixelRatio).toSize(), QImage::Format_RGBA8888_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    return image;
}

/// From low to high. It ends in `weightColour`, and then darker.
constexpr std::array<QRgb, 6> ramp{0xE9E4D8, 0xE3C7A0, 0xDB9F6C, 0xD1753C, 0xC44A12, 0x7E2408};
constexpr std::array<QRgb, 8> groupingColours{0x1FB88C, 0xCC79A7, 0xF0E442, 0x8F5FD0,
                                              0x9BC25B, 0xA9744F, 0xE8E8E8, 0x2E7D5B};
constexpr std::array<std::int64_t, 6> userSteps{0, 1, 2, 3, 5, 10};
constexpr std::array<std::int64_t, 6> byteSteps{0, 256 << 10, 1 << 20, 4 << 20, 16 << 20, 64 << 20};

QColor onRamp(const std::array<std::int64_t, 6>& steps, std::int64_t value) {
    return ramp[std::upper_bound(steps.begin() + 1, steps.end(), value) - steps.begin() - 1];
}

enum class State : std::uint8_t { asWanted, coarser, finer, held, failed };
constexpr std::array<QRgb, 5> stateColours{0x1FB88C, 0xFF8A70, 0xE8E8E8, 0x8F5FD0, 0xFF5C5C};

State stateOf(const CellView& cell) {
    if (cell.swap != SwapKind::none && cell.shownLod != 0) {
        return cell.swap == SwapKind::split ? State::coarser : State::finer;
    }
    if (cell.progress == Progress::failed || cell.wantedLod == 0) {
        return cell.wantedLod == 0 ? State::held : State::failed;
    }
    return cell.shownLod == cell.wantedLod                        ? State::asWanted
           : cell.shownLod != 0 && cell.shownLod < cell.wantedLod ? State::finer
                                                                  : State::coarser;
}

struct Glyph {
    QPainterPath path;
    bool filled = false;
};

/// A mark's shape, centred on 0, 0.
Glyph glyphOf(Mark mark) {
    QPainterPath path;
    const QPolygonF diamond({{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}});
    switch (mark) {
    case Mark::shown:
        path.addRoundedRect(-4.5, -4.5, 9, 9, 1, 1);
        return {path, true};
    case Mark::queued:
        path.addEllipse(QPointF(), 1.6, 1.6);
        return {path, true};
    case Mark::loading:
        path.arcMoveTo(-5, -5, 10, 10, 90);
        path.arcTo(-5, -5, 10, 10, 90, -280);
        break;
    case Mark::retrying:
        path.addPolygon(QList<QPointF>{{0, -5}, {0, 1}});
        path.addEllipse(QPointF(0, 4.6), 0.3, 0.3);
        break;
    case Mark::ready:
        path.addPolygon(QList<QPointF>{{-5, 0}, {-1.5, 4}, {5, -4}});
        break;
    case Mark::cancelled:
        path.addEllipse(QPointF(), 5.2, 5.2);
        path.addPolygon(QList<QPointF>{{-3.6, 3.6}, {3.6, -3.6}});
        break;
    case Mark::handle:
        path.addRect(-3, -3, 6, 6);
        return {path, true};
    case Mark::waypoint:
        path.addEllipse(QPointF(), 3.2, 3.2);
        return {path, true};
    case Mark::teleport:
        path.addPolygon(QList<QPointF>{{0, -5}, {5, 4}, {-5, 4}, {0, -5}});
        return {path, true};
    case Mark::failed:
        path.addPolygon(QList<QPointF>{{-5, -5}, {5, 5}});
        path.addPolygon(QList<QPointF>{{-5, 5}, {5, -5}});
        break;
    case Mark::held:
        path.addPolygon(QList<QPointF>{{-2.5, -4}, {-2.5, 4}});
        path.addPolygon(QList<QPointF>{{2.5, -4}, {2.5, 4}});
        break;
    case Mark::preloaded:
        path.addRoundedRect(-4.5, -4.5, 9, 9, 1, 1);
        break;
    case Mark::degraded:
        path.addPolygon(QList<QPointF>{{0, -5}, {0, 5}});
        path.addPolygon(QList<QPointF>{{-4, 1}, {0, 5}, {4, 1}});
        break;
    case Mark::refused:
        path.addEllipse(QPointF(), 5.2, 5.2);
        path.addPolygon(QList<QPointF>{{-2.2, 0}, {2.2, 0}});
        break;
    case Mark::pooled:
    case Mark::marked:
        path.addPolygon(
            QTransform::fromScale(mark == Mark::pooled ? 3 : 4.6, mark == Mark::pooled ? 3 : 4.6).map(diamond));
        return {path, mark == Mark::pooled};
    }
    return {path, false};
}

} // namespace

QColor lodColour(int lod) {
    // Amber against blue, and steps of lightness, tell them apart for colour-blind eyes too.
    constexpr std::array<QRgb, 8> colours{0xF0A81E, 0x56B4E9, 0x4A6FD8, 0x6FA3A8,
                                          0x5B5FA6, 0x93A5C4, 0x44708A, 0x74809A};
    constexpr int repeated = 4;
    const int last = static_cast<int>(colours.size());
    return {lod < 1 ? QRgb{0xD5DAE1} : colours[lod <= last ? lod - 1 : last - repeated + (lod - last - 1) % repeated]};
}

float lodStrength(int lod) {
    return std::max(1 / (1 + 0.6F * static_cast<float>(std::max(lod, 1) - 1)), 0.3F);
}

QColor assetColour(std::string_view name) {
    struct Family {
        QRegularExpression words;
        std::array<QRgb, 5> colours;
    };
    const auto anyOf = [](const QString& words) {
        return QRegularExpression("(?<![a-z])(" + words + ")(s|es)?(?![a-z])");
    };
    static const std::array families{
        Family{anyOf("flora|foliage|vegetation|plant|tree|bush|shrub|hedge|grass|fern|flower|ivy|palm|pine|oak|birch"),
               {0x6FA860, 0x8DB868, 0x569A6A, 0xA5BF74, 0x7DB585}},
        Family{anyOf("geology|rock|boulder|cliff|pebble"), {0x9A9CA3, 0xAAA59B, 0x8C939C, 0xB4B2AE, 0x9C958E}},
        Family{anyOf("water|river|lake|sea|pond"), {0x6BA6CF, 0x7DB4D6, 0x5E98C4, 0x84BCCF, 0x6F9FD0}},
        // No orange, which stands for LOD 1 and for weight.
        Family{QRegularExpression(), {0xE2D0B0, 0xD2BFA6, 0xEEE0C4, 0xC4B094, 0xE4D6CA}}};
    // "PineTree" is two words.
    static const QRegularExpression capital("(?<=[a-z])(?=[A-Z])");
    const QString words =
        QString::fromUtf8(name.data(), static_cast<qsizetype>(name.size())).replace(capital, " ").toLower();
    const auto family = std::ranges::find_if(families, [&](const Family& each) { return words.contains(each.words); });
    return {family->colours[qChecksum(QByteArrayView(name)) % family->colours.size()]};
}

bool hasLightPalette() {
    return QGuiApplication::palette().window().color().green() > 128;
}

// air.glsl has these two as well.
QColor backdropColour() {
    return hasLightPalette() ? QColor(0xD5, 0xDB, 0xE3) : inkColour();
}

QColor edgeColour() {
    return hasLightPalette() ? QColor(70, 85, 110) : QColor(190, 205, 230);
}

QColor slateColour() {
    return {120, 135, 160};
}

QColor inkColour() {
    return {0x14, 0x18, 0x1F};
}

QColor failureColour() {
    return {0xFF, 0x5C, 0x5C};
}

QColor keptColour() {
    return {120, 235, 190};
}

QColor weightColour() {
    return {0xC4, 0x4A, 0x12};
}

QColor accentColour() {
    return {0xFF, 0xE2, 0x8A};
}

QColor preloadColour() {
    return {0x18, 0xE0, 0xFF};
}

QColor degradedColour() {
    return {0xFF, 0x8A, 0x70};
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto channel = [share](int a, int b) { return a + static_cast<int>((b - a) * share); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

int ViewOptions::activeGrouping(const SceneData& scene) const {
    return indexOf(scene.world->groupings, grouping).value_or(scene.mainGrouping);
}

std::optional<double> ViewOptions::layerHeight(const SceneData& scene) const {
    const Grid& grid = scene.grids[activeGrouping(scene)];
    return grid.dimensions() == 3 ? std::optional(grid.bounds(EndlessCell{1, 1, layer}).centre().y) : std::nullopt;
}

Visibility::Visibility(const SceneData& scene, const ViewOptions& options) {
    const double height = options.slice ? options.layerHeight(scene).value_or(HUGE_VAL) : HUGE_VAL;
    for (int grouping = 0; grouping < std::ssize(scene.grids); ++grouping) {
        const Grid& grid = scene.grids[grouping];
        const bool isRoof = grid.axes() == Axes::xz && scene.floor(grouping) > height;
        const bool isSliced = grid.dimensions() == 3 && std::isfinite(height);
        highestLayers_.push_back(options.hidden.contains(scene.world->groupings[grouping].name) || isRoof ? INT64_MIN
                                 : isSliced ? grid.layers().indexAt(height)
                                            : INT64_MAX);
    }
}

std::optional<Mark> markOf(const CellView& cell) {
    constexpr std::array byProgress{Mark::held, Mark::queued, Mark::loading, Mark::retrying, Mark::ready, Mark::failed};
    return cell.progress != Progress::none || (cell.wantedLod == 0 && cell.held && cell.swap == SwapKind::none)
               ? std::optional(byProgress[static_cast<std::size_t>(cell.progress)])
               : std::nullopt;
}

Mark markOf(const UnusedSet& set) {
    return std::array{Mark::pooled, Mark::marked, Mark::cancelled, Mark::preloaded}[static_cast<std::size_t>(set.kind)];
}

Mark markOf(const DegradedView& cell) {
    return cell.grantedLod == 0 ? Mark::refused : Mark::degraded;
}

QColor colourOf(const UnusedSet& set) {
    return set.kind == UnusedSet::Kind::preloaded ? preloadColour() : lodColour(set.lod);
}

QColor colourOf(const CellView& cell, ColourBy colourBy) {
    switch (colourBy) {
    case ColourBy::lod:
        return lodColour(cell.shownLod);
    case ColourBy::state:
        return stateColours[static_cast<std::size_t>(stateOf(cell))];
    case ColourBy::users:
        return onRamp(userSteps, cell.users);
    case ColourBy::bytes:
        return onRamp(byteSteps, static_cast<std::int64_t>(cell.bytes));
    case ColourBy::grouping:
        return groupingColours[cell.address.grouping % groupingColours.size()];
    case ColourBy::nothing:
        break;
    }
    return lodColour(0);
}

std::vector<Swatch> swatchesOf(const World& world, ColourBy colourBy) {
    std::vector<Swatch> swatches;
    const auto add = [&swatches](const QColor& colour, const std::string& name) {
        swatches.push_back({colour, QString::fromStdString(name).trimmed()});
    };
    for (const Grouping& grouping : world.groupings) {
        while (colourBy == ColourBy::lod && swatches.size() < grouping.lods.size()) {
            const int lod = static_cast<int>(swatches.size()) + 1;
            add(lodColour(lod),
                text::join("LOD ", lod, " ", world.groupings.size() == 1 ? grouping.lods[lod - 1].name : ""));
        }
        if (colourBy == ColourBy::grouping && swatches.size() < 16) {
            add(groupingColours[swatches.size() % groupingColours.size()], grouping.name);
        }
    }
    for (std::size_t step = 0; step < ramp.size(); ++step) {
        if (colourBy == ColourBy::state && step < stateColours.size()) {
            add(stateColours[step], std::array{"as wanted", "too coarse", "too fine", "only held", "failed"}[step]);
        } else if (colourBy == ColourBy::users) {
            add(ramp[step], std::array{"no user", "1", "2", "3-4", "5-9", "10 or more"}[step]);
        } else if (colourBy == ColourBy::bytes) {
            add(ramp[step], step == 0 ? "less" : text::bytes(byteSteps[step]) + "+");
        }
    }
    return swatches;
}

QImage pinImage(bool isPlayer, bool highlighted, qreal pixelRatio) {
    QImage image = blank(pinArea.size(), pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(-pinArea.topLeft());
    QPainterPath pin({0, 0});
    if (isPlayer) {
        pin.arcTo(-11, -37, 22, 22, -25, 230);
    } else {
        pin.addPolygon(QPolygonF({{0, 0}, {4, -14}, {9, -14}, {9, -32}, {-9, -32}, {-9, -14}, {-4, -14}}));
    }
    pin.closeSubpath();
    painter.setPen(QPen(inkColour(), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(highlighted ? accentColour() : QColor(Qt::white));
    painter.drawPath(pin);
    painter.setPen(Qt::NoPen);
    painter.setBrush(inkColour());
    painter.drawEllipse(isPlayer ? QRectF(-4.5, -30.5, 9, 9) : QRectF(-3, -26, 6, 6));
    painter.end();
    return image;
}

QImage labelImage(const QString& text, qreal pixelRatio) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(12);
    font.setBold(true);
    const QFontMetrics metrics(font);
    const QString shown = metrics.elidedText(text, Qt::ElideRight, 180);
    const QRectF box(0, 0, metrics.horizontalAdvance(shown) + 14, 20);
    QImage image = blank(box.size(), pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);

    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(inkColour(), 220));
    painter.drawRoundedRect(box, 5, 5);
    painter.setFont(font);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, shown);
    painter.end();
    return image;
}

QImage markImage(Mark mark, const QColor& colour, qreal pixelRatio) {
    QImage image = blank(QSize(markSide, markSide), pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(markSide / 2.0, markSide / 2.0);
    const Glyph glyph = glyphOf(mark);
    const QColor ink = mark == Mark::failed ? failureColour() : colour;
    // The dark rim keeps it legible on snow.
    painter.strokePath(glyph.path, QPen(inkColour(), 4.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setPen(QPen(ink, 1.9, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(glyph.filled ? QBrush(ink) : Qt::NoBrush);
    painter.drawPath(glyph.path);
    painter.end();
    return image;
}

} // namespace farfield
