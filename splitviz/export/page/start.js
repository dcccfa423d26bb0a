address.open();
emit("change");
