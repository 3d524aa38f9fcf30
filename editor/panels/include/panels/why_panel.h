#pragma once

#include "panels/panel.h"

class QLabel;

namespace farfield {

/// Explains the selected cell or object.
class WhyPanel : public Panel {
    Q_OBJECT

public:
    explicit WhyPanel(Workbench& workbench);

signals:
    /// The user has chosen the explained object's asset.
    void assetChosen();

private:
    void refresh() override;

    QLabel* title_;
    QLabel* sentence_;
    QLabel* details_;
    QWidget* buttons_;
    /// The name of the explained object's asset.
    std::string asset_;
};

} // namespace farfield
