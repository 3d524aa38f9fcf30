#pragma once

#include <QApplication>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace farfield {

/// Draws each row of a list whole: its first line in bold beside its icon, and the others wrapped below. A row of one
/// line is plain. Qt's own wrapping cuts rows short.
class HeadedRows : public QStyledItemDelegate {
public:
    explicit HeadedRows(QListView& list) : QStyledItemDelegate(&list), list_(list) {
        list.setItemDelegate(this);
        list.setWordWrap(true); // so that a new width lays the rows out again
        list.setResizeMode(QListView::Adjust);
        list.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        list.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {0, partsOf(option, index).bodyArea.bottom() + margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, &list_);
        const Parts parts = partsOf(option, index);
        painter->save();
        painter->translate(option.rect.topLeft());
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, margin, margin, iconSide, option.fontMetrics.height());
        painter->setPen(option.palette.color(option.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText
                                             : index.flags() == Qt::NoItemFlags            ? QPalette::PlaceholderText
                                                                                           : QPalette::Text));
        painter->setFont(parts.bold);
        painter->drawText(parts.headingArea, Qt::TextWordWrap, parts.heading);
        painter->setFont(option.font);
        painter->drawText(parts.bodyArea, Qt::TextWordWrap, parts.body);
        painter->restore();
    }

private:
    static constexpr int margin = 4;
    static constexpr int iconSide = 16;

    struct Parts {
        QFont bold;
        QString heading;
        QString body;
        QRect headingArea;
        QRect bodyArea;
    };

    Parts partsOf(const QStyleOptionViewItem& option, const QModelIndex& index) const {
        const QString text = index.data().toString();
        const qsizetype end = text.indexOf('\n');
        Parts parts{option.font, end < 0 ? QString() : text.left(end), text.mid(end + 1), {}, {}};
        parts.bold.setBold(true);
        const int right = list_.viewport()->width() - 2 * list_.spacing() - margin;
        const auto areaOf = [right](const QFont& font, const QString& words, int left, int top) {
            const QRect room(left, top, std::max(right - left, 40), 0);
            const int height =
                words.isEmpty() ? 0 : QFontMetrics(font).boundingRect(room, Qt::TextWordWrap, words).height();
            return QRect(room.topLeft(), QSize(room.width(), height));
        };
        const int indent = index.data(Qt::DecorationRole).isValid() ? iconSide + margin : 0;
        parts.headingArea = areaOf(parts.bold, parts.heading, margin + indent, margin);
        parts.bodyArea = areaOf(option.font, parts.body, margin, parts.headingArea.bottom() + 1);
        return parts;
    }

    QListView& list_;
};

} // namespace farfield
