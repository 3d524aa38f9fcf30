#include "farfield/viewport/visual_language.h"

#include <QPainter>
#include <QPainterPath>

#include <array>

namespace farfield {
namespace {

constexpr int markSide = 18;

struct Glyph {
    QPainterPath path;
    bool filled = false;
};

/// Around 0, 0.
Glyph glyphOf(Mark mark) {
    QPainterPath path;
    const QPolygonF diamond({{0, -5}, {5, 0}, {0, 5}, {-5, 0}, {0, -5}});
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
    case Mark::failed:
        path.addPolygon(QList<QPointF>{{-5, -5}, {5, 5}});
        path.addPolygon(QList<QPointF>{{-5, 5}, {5, -5}});
        break;
    case Mark::held:
        path.addPolygon(QList<QPointF>{{-2.5, -4}, {-2.5, 4}});
        path.addPolygon(QList<QPointF>{{2.5, -4}, {2.5, 4}});
        break;
    case Mark::pooled:
    case Mark::marked:
        path.addPolygon(diamond);
        return {path, mark == Mark::pooled};
    }
    return {path, false};
}

} // namespace

QColor lodColour(int lod) {
    // After Okabe and Ito's palette.
    constexpr std::array<QRgb, 7> colours{0xF0A81E, 0x56B4E9, 0xCC79A7, 0x1FB88C, 0xF0E442, 0xD55E00, 0x3B82D0};
    return {lod < 1 ? QRgb{0xD5DAE1} : colours[(lod - 1) % colours.size()]};
}

QColor backdropColour() {
    return {0x14, 0x18, 0x1F};
}

QImage markImage(Mark mark, int lod, qreal pixelRatio) {
    QImage image(QSize(markSide, markSide) * pixelRatio, QImage::Format_RGBA8888_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(markSide / 2.0, markSide / 2.0);
    const Glyph glyph = glyphOf(mark);
    const QColor colour = mark == Mark::failed ? QColor(0xFF, 0x5C, 0x5C) : lodColour(lod);
    // The dark rim keeps it legible on snow.
    painter.strokePath(glyph.path, QPen(backdropColour(), 4.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setPen(QPen(colour, 1.9, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(glyph.filled ? QBrush(colour) : Qt::NoBrush);
    painter.drawPath(glyph.path);
    painter.end();
    return image;
}

} // namespace farfield
