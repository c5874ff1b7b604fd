// A verdict or a mark that pops up. Each has a shape of its own as well as a colour.
import QtQuick

Icon {
    id: badge

    readonly property bool verdict: name === "right" || name === "wrong"

    objectName: "badge"
    wanted: name !== ""
    colour: verdict ? "#FFFFFF" : name === "writing" ? "paper" : "ink"
    disc: verdict ? name : name === "writing" ? "ink" : "accent"
    scale: Show.sprung(pop.value)
    onNameChanged: {
        pop.value = 0;
        pop.start();
    }

    Tween {
        id: pop
        to: 1
        linear: true
    }
}
