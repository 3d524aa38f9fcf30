#pragma once

#include "panels/panel.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace farfield {

/// The engine's latest events, the newest first.
class EventPanel : public Panel {
    Q_OBJECT

public:
    explicit EventPanel(Workbench& workbench);

private:
    class Model;

    void refresh() override;

    Model* model_;
    QTableView* table_;
    QComboBox* kind_;
    QLineEdit* filter_;
    QLabel* count_;
};

} // namespace farfield
