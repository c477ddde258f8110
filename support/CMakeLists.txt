jitcu_layer(jitcu_support)
