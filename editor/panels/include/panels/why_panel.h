#pragma once

#include "panels/panel.h"

class QLabel;

namespace farfield {

/// Explains the selected cell.
class WhyPanel : public Panel {
    Q_OBJECT

public:
    explicit WhyPanel(Workbench& workbench);

private:
    void refresh() override;

    QLabel* title_;
    QLabel* sentence_;
    QLabel* details_;
};

} // namespace farfield
