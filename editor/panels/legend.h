#pragma once

#include "document/workbench.h"

#include <QWidget>

namespace farfield {

/// What the views' colours, marks and lines mean. It takes as many rows as its width needs.
class Legend : public QWidget {
    Q_OBJECT

public:
    explicit Legend(Workbench& bench);

    QStringList names() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Entry {
        QString name;
        QString meaning;
        QColor colour;
        /// None for a line.
        std::optional<Mark> mark;
        bool dashed = false;
        bool stippled = false;
        QRect place;
    };

    void gather();
    void gatherHeat();
    void layOut();

    Workbench& bench_;
    std::vector<Entry> entries_;
};

} // namespace farfield
