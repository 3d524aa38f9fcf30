#pragma once

#include "workbench/workbench.h"

#include <QThreadPool>
#include <QWidget>

class QLabel;
class QLineEdit;

namespace farfield {

/// Changes the cell size of the selected grouping of objects, and hides itself for any other selection. The objects
/// are sorted on a worker thread, and the edit is made once they are.
class CellSizeControl : public QWidget {
public:
    explicit CellSizeControl(Workbench& bench);

private:
    /// A run of size changes. Each is made from the design before the first, so that rounding does not add up.
    struct Trial {
        int grouping = 0;
        Design start;
        Design last;
    };

    std::optional<int> selectedGrouping() const;
    void display();
    void scaleBy(double factor);
    void takeTyped();
    void request(int grouping, double size);

    Workbench& bench_;
    QLineEdit* field_;
    QLabel* summary_;
    std::optional<Trial> trial_;
    /// The grouping and the size that are being sorted.
    std::optional<std::pair<int, double>> pending_;
    QThreadPool sorter_; // last, so that its work ends before the rest is destroyed
};

} // namespace farfield
