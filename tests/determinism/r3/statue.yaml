behaviour: statue
